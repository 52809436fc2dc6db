// Right and wrong uses of cuBLAS. Each mistake is on the line that is marked with its scenario's name.
#include "cucheck.h"
#include "tests/command/scenario.h"

#include <cublas_v2.h>
#include <sys/mman.h>
#include <vector>

static const float one = 1, zero = 0;
static const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;

static cublasHandle_t start() {
  cublasHandle_t blas = nullptr;
  OK(cudaSetDevice(0));
  OK(cublasCreate(&blas));
  return blas;
}

static float *floats(size_t count) { return allocate<float>(count); }

SCENARIO(short_lda) {
  float *a = floats(64), *c = floats(64);
  for (int i = 0; i < 3; i++) cublasSgemm(start(), N, N, 8, 2, 4, &one, a, 4, a, 4, &zero, c, 8); // @short_lda
}

SCENARIO(checked_refusal) {
  float *a = floats(64), *c = floats(64);
  CHECK(cublasSgemm(start(), N, N, 4, -2, 4, &one, a, 4, a, 4, &zero, c, 4)); // @checked_refusal
}

SCENARIO(allowed_refusal) {
  cublasHandle_t blas = start();
  float *a = floats(64), *c = floats(64);
  CUCHECK_ALLOW(cublasSgemm(blas, N, N, 8, 2, 4, &one, a, 4, a, 4, &zero, c, 8), CUBLAS_STATUS_INVALID_VALUE);
}

SCENARIO(transposed_lda) {
  float *a = nullptr;
  cudaMalloc(&a, 2048 * 32 * sizeof *a); // @allocated
  float *b = floats(32 * 8), *c = floats(2048 * 8);
  cublasSgemm(start(), T, N, 2048, 8, 32, &one, a, 2048, b, 32, &zero, c, 2048); // @transposed_lda
  CHECK(cudaDeviceSynchronize());
}

// This overrun stays within the allocation's slack, and does not fault.
SCENARIO(one_too_many) {
  float *x = floats(101), *y = floats(100);
  cublasScopy(start(), 101, x, 1, y, 1); // @one_too_many
  cudaFree(y);
}

SCENARIO(no_sizeof) {
  float *x = nullptr;
  cudaMalloc(&x, 100);
  cublasScopy(start(), 100, x, 1, floats(100), 1); // @no_sizeof
}

SCENARIO(stride_in_bytes) {
  float *a = floats(16 * 4), *c = floats(16 * 4);
  cublasSgemmStridedBatched(start(), N, N, 4, 4, 4, &one, a, 4, 64, a, 4, 16, &zero, c, 4, 16, 4); // @stride_in_bytes
}

SCENARIO(short_stride) {
  float *a = floats(16), *c = floats(16 * 4);
  cublasSgemmStridedBatched(start(), N, N, 4, 4, 4, &one, a, 4, 0, a, 4, 0, &zero, c, 4, 4, 4); // @short_stride
}

SCENARIO(after_shortage) {
  cublasHandle_t blas = start();
  float *x = nullptr, *y = floats(8);
  cudaMalloc(&x, size_t{1} << 44);        // @after_shortage
  cublasSaxpy(blas, 8, &one, x, 1, y, 1); // @null_used
}

SCENARIO(long_after_shortage) {
  cublasHandle_t blas = start();
  float *x = nullptr;
  cudaMalloc(&x, size_t{1} << 44);                // @shortage
  cublasSaxpy(blas, 8, &one, x, 1, floats(8), 1); // @long_after_shortage
}

SCENARIO(host_operand) {
  std::vector<float> x(1000);
  cublasSaxpy(start(), 1000, &one, x.data(), 1, floats(1000), 1); // @host_operand
}

SCENARIO(freed_operand) {
  cublasHandle_t blas = start();
  float *y = floats(1000), *x = floats(1000);
  cudaFree(x);                               // @freed
  cublasSaxpy(blas, 1000, &one, x, 1, y, 1); // @freed_operand
}

SCENARIO(stale_operand) {
  cublasHandle_t blas = start();
  float *y = floats(1000), *x = floats(16 << 20);
  cudaFree(x); // @freed_for_the_host
  REQUIRE(mmap(x, 1 << 20, PROT_READ, MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == x);
  cublasSaxpy(blas, 1000, &one, x, 1, y, 1); // @stale_operand
}

SCENARIO(freed_from_pool) {
  cublasHandle_t blas = start();
  float *y = floats(1000), *x = nullptr;
  cudaMallocAsync(&x, 4000, nullptr);
  cudaFreeAsync(x, nullptr);
  cublasSaxpy(blas, 1000, &one, x, 1, y, 1); // @freed_from_pool
}

SCENARIO(other_device) {
  cublasHandle_t blas = start();
  float *y = floats(1000);
  OK(cudaSetDevice(1));
  float *x = floats(1000);
  OK(cudaSetDevice(0));
  cublasSaxpy(blas, 1000, &one, x, 1, y, 1); // @other_device
}

SCENARIO(other_handle) {
  cublasHandle_t blas = start();
  OK(cudaSetDevice(1));
  cublasSaxpy(blas, 1000, &one, floats(1000), 1, floats(1000), 1); // @other_handle
}

SCENARIO(destroyed_handle) {
  cublasHandle_t blas = start();
  float *x = floats(1000), *y = floats(1000);
  cublasDestroy(blas);                       // @destroyed
  cublasSaxpy(blas, 1000, &one, x, 1, y, 1); // @destroyed_handle
}

static cublasStatus_t multiply_mixed() {
  cublasHandle_t blas = start();
  float *a = floats(16), *c = floats(16);
  const cublasComputeType_t in = CUBLAS_COMPUTE_32F;
  const cublasGemmAlgo_t by = CUBLAS_GEMM_DEFAULT;
  const cudaDataType h = CUDA_R_16F, s = CUDA_R_32F;
  return cublasGemmEx(blas, N, N, 4, 4, 4, &one, a, h, 4, a, s, 4, &zero, c, s, 4, in, by); // @mixed_types
}

SCENARIO(mixed_types) { CHECK(multiply_mixed()); }

SCENARIO(types_are_probed) { REQUIRE(multiply_mixed() == CUBLAS_STATUS_NOT_SUPPORTED); }

SCENARIO(device_alpha) {
  cublasSaxpy(start(), 1000, floats(1), floats(1000), 1, floats(1000), 1); // @device_alpha
}

SCENARIO(host_result) {
  cublasHandle_t blas = start();
  float *x = floats(1000), sum = 0;
  cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
  cublasSdot(blas, 1000, x, 1, x, 1, &sum); // @host_result
}

SCENARIO(host_list) {
  float *list[] = {floats(16)};
  cublasSgemmBatched(start(), N, N, 4, 4, 4, &one, list, 4, list, 4, &zero, list, 4, 1); // @host_list
}

SCENARIO(in_place_product) {
  float *a = floats(64), *b = floats(64);
  cublasSgemm(start(), N, N, 8, 8, 8, &one, a, 8, b, 8, &zero, a, 8); // @in_place_product
}

SCENARIO(long_copy) {
  std::vector<float> host(200);
  cublasSetVector(200, sizeof(float), host.data(), 1, floats(100), 1); // @long_copy
}

// None of these is a mistake.
SCENARIO(correct) {
  cublasHandle_t blas = start();
  float *a = floats(8 * 8), *c = floats(8 * 7 + 4), *managed = nullptr, *pinned = nullptr;
  OK(cudaMallocManaged(&managed, 32));
  OK(cudaMallocHost(&pinned, 32));
  // An update of one block of a matrix from two others, whose columns interleave with its own.
  OK(cublasSgemm(blas, N, N, 4, 4, 4, &one, a + 4, 8, a + 32, 8, &one, a + 36, 8));
  OK(cublasSgemm(blas, N, N, 4, 8, 8, &one, a, 8, a, 8, &zero, c, 8));
  OK(cublasSgemmStridedBatched(blas, N, N, 4, 4, 4, &one, a, 4, 0, a, 4, 16, &zero, c, 8, 4, 2));
  OK(cublasSgeam(blas, T, N, 4, 4, &one, a, 8, &zero, nullptr, 4, c, 4));
  OK(cublasSgeam(blas, N, T, 4, 4, &one, c, 4, &one, a, 4, c, 4));
  OK(cublasSaxpy(blas, 0, &one, nullptr, 1, nullptr, 1));
  OK(cublasSaxpy(blas, 8, &one, managed, 1, pinned, -1));
  OK(cublasSaxpy(blas, 8, &one, a, 1, a, 1));
  OK(cublasScopy(blas, 8, a, 8, a + 1, 8));
  OK(cublasSdot(blas, 8, a, 1, a, 1, managed));
  OK(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE));
  OK(cublasSdot(blas, 8, a, 1, a, 1, pinned));
  OK(cublasSaxpy(blas, 8, a + 63, a, 1, c, 1));
  OK(cudaDeviceSynchronize());
  OK(cublasDestroy(blas));
}

__device__ float table[100];

SCENARIO(correct_symbol) {
  float *x = nullptr;
  OK(cudaGetSymbolAddress(reinterpret_cast<void **>(&x), table));
  OK(cublasSaxpy(start(), 100, &one, x, 1, floats(100), 1));
  OK(cudaDeviceSynchronize());
}
