// Kernel faults and guards. Each scenario ends its process.
#include "scenario.h"

#include <cassert>
#include <cublas_v2.h>
#include <cufft.h>
#include <sys/mman.h>
#include <thread>

static __global__ void idle() {}
static __global__ void copy(float *out, const float *in) { out[threadIdx.x] = in[threadIdx.x]; }
static __global__ void sum(const float *begin, const float *end, int scale, float *out) {
  for (; begin < end; begin++) *out += scale * *begin;
}
static __global__ void insist(int value) { assert(value); }

// Lets a fault arrive, and leaves no trace of having seen it.
static void settle() {
  cudaDeviceSynchronize();
  cudaGetLastError();
}

SCENARIO(innocent_malloc) {
  float *data = allocate<float>(32), *gain = nullptr, *next;
  CUCHECK_LAUNCH(copy, 1, 32, 0, 0, data, data);
  SYNC_CHECK();                                              // @clean
  CUCHECK_LAUNCH(sum, 1, 1, 0, 0, data, data + 32, 2, gain); // @guilty
  // These may notice the fault first, which the scenario is not about.
  cucheck_set_handler([](const cucheck_report *, const char *, void *) {}, nullptr);
  for (int i = 0; i < 5; i++) CUCHECK_WARN(idle<<<1, 1>>>());
  cucheck_set_handler(nullptr, nullptr);
  settle();
  CHECK(cudaMalloc(&next, 1 << 24)); // @innocent
}

static __global__ void optional(const float *) {}

SCENARIO(after_unused_nulls) {
  float *data = allocate<float>(32);
  CUCHECK_LAUNCH(optional, 1, 1, 0, 0, nullptr);
  CUCHECK_LAUNCH(optional, 2, 1, 0, 0, nullptr);
  CUCHECK_LAUNCH(optional, 3, 1, 0, 0, nullptr);
  CUCHECK_LAUNCH(optional, 4, 1, 0, 0, nullptr);
  CUCHECK_LAUNCH(optional, 5, 1, 0, 0, nullptr);
  CHECK(copy<<<1, 1>>>(data, reinterpret_cast<float *>(reinterpret_cast<char *>(data) + 1)));
  SYNC_CHECK();
}

static __global__ void add(int &sum, const int &more) { sum += more; }

SCENARIO(reference_parameters) {
  int *numbers;
  CHECK(cudaMallocManaged(&numbers, 2 * sizeof *numbers));
  numbers[0] = 3, numbers[1] = 4;
  SYNC_CHECK(CUCHECK_LAUNCH(add, 1, 1, 0, 0, numbers[0], numbers[1]));
  REQUIRE(numbers[0] == 7);
}

SCENARIO(own_fault) {
  float *data = allocate<float>(32);
  SYNC_CHECK(copy<<<1, 32>>>(data, nullptr));
}

SCENARIO(own_fault_in_stream) {
  float *data = allocate<float>(32), host[32] = {};
  cudaStream_t stream;
  CHECK(cudaStreamCreate(&stream));
  CUCHECK_SYNC_STREAM(stream, CUCHECK_LAUNCH(copy, 1, 32, 0, stream, data, host));
}

SCENARIO(freed_argument) {
  float *first = allocate<float>(16 << 20), *second = allocate<float>(16 << 20);
  float *kept = first < second ? first : second, *freed = first < second ? second : first;
  CHECK(cudaFree(freed));
  CUCHECK_LAUNCH(copy, 1, 32, 0, 0, allocate<float>(32), freed);
  SYNC_CHECK();
  CHECK(cudaFree(kept));
}

SCENARIO(freed_and_mapped_by_the_host) {
  float *data = allocate<float>(32);
  SYNC_CHECK(copy<<<1, 32>>>(data, data));
  float *freed = allocate<float>(16 << 20);
  CHECK(cudaFree(freed));
  REQUIRE(mmap(freed, 1 << 20, PROT_READ, MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == freed);
  CUCHECK_WARN_POINTER(freed, 4); // @reused_pointer
  SYNC_CHECK(copy<<<1, 32>>>(freed, data));
}

SCENARIO(fault_seen_elsewhere) {
  cufftHandle plan;
  cublasHandle_t handle;
  float *data = allocate<float>(32);
  copy<<<1, 32>>>(data, nullptr);
  settle();
  CUCHECK_WARN(cufftPlan1d(&plan, 128, CUFFT_C2C, 1));               // @cufft
  CUCHECK_WARN(cublasCreate(&handle));                               // @cublas
  CUCHECK_WARN(idle<<<1, 1>>>());                                    // @next_launch
  CUCHECK_WARN_POINTER(data + 64, 4);                                // @pointer
  std::thread([&] { CUCHECK_WARN(cudaMemset(data, 0, 4)); }).join(); // @thread
  cudaDeviceReset();
  CHECK(cudaMalloc(&data, 4)); // @after_reset
}

SCENARIO(threads_fail_together) {
  copy<<<1, 32>>>(nullptr, nullptr);
  settle();
  std::thread threads[64];
  for (auto &thread : threads) thread = std::thread([] { allocate<float>(1), puts("went on"); });
  for (auto &thread : threads) thread.join();
}

SCENARIO(null_argument) { CUCHECK_LAUNCH(copy, 1, 32, 0, 0, allocate<float>(32), nullptr); }

SCENARIO(misaligned) {
  float *data = allocate<float>(64);
  CUCHECK_LAUNCH(copy, 1, 1, 0, 0, data, (float *)((char *)data + 1));
  CHECK(cudaDeviceSynchronize());
}

SCENARIO(device_assert) { SYNC_CHECK(insist<<<1, 1>>>(0)); }

template <class Index, class Bound> static __host__ __device__ void store(float *p, Index i, Bound n) {
  p[CUCHECK_INDEX(i, n)] = 1; // @index
}
template <class Index, class Bound> static __global__ void store_one(float *p, Index i, Bound n) {
  store(p, blockIdx.y == 2 && threadIdx.x == 37 ? i : Index(0), n);
}
static __global__ void store_all(float *p) { store(p, 1U + blockIdx.x * blockDim.x + threadIdx.x, 1); }
static __global__ void need(const float *p) {
  CUCHECK_ASSERT(p && threadIdx.x % 2 < 2); // @assert
}

SCENARIO(guard_signed) { SYNC_CHECK(store_one<<<dim3(1, 4), 64>>>(allocate<float>(8), -3, size_t(8))); }
SCENARIO(guard_wide) { SYNC_CHECK(store_one<<<dim3(1, 4), 64>>>(allocate<float>(8), (1LL << 32) + 1, 8U)); }
SCENARIO(guard_everywhere) { SYNC_CHECK(store_all<<<100000, 1024>>>(allocate<float>(1))); }
SCENARIO(guard_assert) { SYNC_CHECK(need<<<1, 64>>>(nullptr)); }
SCENARIO(guard_on_host) {
  float values[8];
  store(values, 8, 8);
}

SCENARIO(guard_stops_the_access) {
  float *mapped;
  CHECK(cudaMallocHost(&mapped, 16 * sizeof *mapped));
  memset(mapped, 0, 16 * sizeof *mapped);
  store_one<<<dim3(1, 4), 64>>>(mapped, 8U, 8);
  REQUIRE(cudaDeviceSynchronize() != cudaSuccess && mapped[8] == 0);
}
