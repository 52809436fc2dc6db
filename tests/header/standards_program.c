// One program for every language standard and compiler. It uses each macro, needs no GPU, and exits 0 if they work.
// Built with HEADER_FIRST or not, and with LEGACY_CUBLAS or not.
#define real double // as scientific code does
#ifdef HEADER_FIRST
#include "cucheck.h"
#endif
#include <cuda.h>
#include <cuda_runtime.h>
#include <cufft.h>
#ifdef LEGACY_CUBLAS
#include <cublas.h>
#else
#include <cublas_v2.h>
#endif
extern int call, site, facts, addresses, is_index; // names that the header uses for its own variables
#include "cucheck.h"

static int runs, reports, last_library, last_line, failures;

#define EXPECT(condition) (void)((condition) || (failures++, printf("line %d: %s\n", __LINE__, #condition)))

static void count(const cucheck_report *report, const char *text, void *user) {
  reports += user == &reports && strstr(text, report->name);
  last_library = report->library;
  last_line = report->line;
}

static cudaError_t runtime(int status) { return runs++, (cudaError_t)status; }
static cufftResult fft(int status) { return runs++, (cufftResult)status; }
static cublasStatus_t blas(int status) { return runs++, (cublasStatus_t)status; }
static CUresult driver(int status) { return runs++, (CUresult)status; }
static void nothing(void) { runs++; }

#ifdef __cplusplus
template <int A, int B> static cudaError_t sum() { return runtime(A + B); }
#endif

#ifdef __CUDACC__
struct pair {
  int first, second;
};
template <class T, int N> __global__ void fill(T *p, size_t n, pair values) {
  CUCHECK_ASSERT(p != nullptr);
  p[CUCHECK_INDEX(threadIdx.x, n)] = values.first + values.second + N;
}
template <class F> __global__ void apply(F f) { f(); }
__global__ void empty() {}
#endif

// Compiled, but not run: these need a GPU.
static void with_a_gpu(cudaStream_t stream, float *p) {
  dim3 block = {8, 8, 8};
  CHECK(nothing());
  SYNC_CHECK();
  SYNC_CHECK(cudaFree(p));
  SYNC_CHECK((cudaFree(p)));
  CUCHECK_SYNC();
  CUCHECK_SYNC(nothing());
  CUCHECK_SYNC_STREAM(stream, cudaMemsetAsync(p, 0, 4, stream));
  CUCHECK_POINTER(p, 4);
  CUCHECK_CONFIG(nothing, cucheck_grid(480, 240, 240, block), block, 0);
  CUCHECK_CONFIG(nothing, runs++, 32U, sizeof(float));
#ifdef LEGACY_CUBLAS
  CHECK(cublasSscal(4, 1.0F, p, 1));
#endif
#ifdef __CUDACC__
  CHECK(fill<float, 2><<<1, 32, 0, stream>>>(p, 32, pair{1, 2}));
  SYNC_CHECK(empty<<<1, 1>>>());
  CHECK(apply<<<1, 1>>>([=] __device__() { *p = 1; }));
  CUCHECK_AT(empty<<<1, 1, 0, stream>>>(), "caller.cu", 1);
  CUCHECK_ALLOW(empty<<<1, 1>>>(), cudaErrorInvalidValue);
  CUCHECK_LAUNCH(empty, 1, 1, 0, 0);
  CUCHECK_LAUNCH(fill<float, 2>, {1, 2}, block, 0, stream, NULL, 32, {1, 2});
  SYNC_CHECK(CUCHECK_LAUNCH(empty, 1, 1, 0, stream));
  if (CUCHECK_WARN_LAUNCH(empty, cucheck_grid(100, 32), 32, 0, stream)) return;
#endif
}

int main(int argc, char **argv) {
  cucheck_set_handler(count, &reports);
  if (argc > 1) with_a_gpu(NULL, (float *)(void *)argv);

  CHECK(runtime(0));
  CUCHECK(fft(0));
  CUCHECK_AT(blas(0), "caller.c", 7);
  if (runs)
    CHECK(driver(0));
  else
    CHECK(runtime(1));
  EXPECT(runs == 4 && reports == 0);

  EXPECT(CUCHECK_WARN(runtime(0)) == 0);
  EXPECT(CUCHECK_WARN(runtime(1)) == 1 && last_library == CUCHECK_CUDA && last_line == __LINE__);
  EXPECT(CUCHECK_WARN(fft(8)) == 8 && last_library == CUCHECK_CUFFT);
  EXPECT(CUCHECK_WARN(blas(7)) == 7 && last_library == CUCHECK_CUBLAS);
  EXPECT(CUCHECK_WARN(driver(1)) == 1 && last_library == CUCHECK_DRIVER);
  EXPECT(runs == 9 && reports == 4);

  CUCHECK_ALLOW(runtime(600), cudaErrorNotReady);
  EXPECT(CUCHECK_ALLOW(runtime(600), cudaErrorNotReady) == cudaErrorNotReady);
  EXPECT(CUCHECK_ALLOW(fft(0), CUFFT_ALLOC_FAILED) == CUFFT_SUCCESS);
  EXPECT(runs == 12 && reports == 4);

  int i = 2;
  size_t bound = 3;
  CUCHECK_ASSERT(i == 2);
  EXPECT(CUCHECK_INDEX(i++, bound) == 2 && i == 3);
  EXPECT(cucheck_grid(1000, 256).x == 4 && cucheck_grid(bound, 9, 2).y == 9);
  EXPECT(!strcmp(cucheck_cufft_name(CUFFT_INVALID_SIZE), "CUFFT_INVALID_SIZE"));

#ifdef __cplusplus
  CHECK(sum<1, -1>());
  CUCHECK_AT(sum<1, -1>(), "caller.cpp", 7);
  CHECK([] { return runtime(0); }());
  cudaError_t allowed = CUCHECK_ALLOW(sum<300, 300>(), cudaErrorNotReady);
  EXPECT(allowed == cudaErrorNotReady && runs == 16);
#endif
  return failures;
}
