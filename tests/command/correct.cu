// Correct programs, which the command must neither report nor change.
#include "scenario.h"
#include <cublas_v2.h>
#include <cufft.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <vector>

#include "cucheck.h"

__global__ void add(int *sum, int amount, const int *unused) { atomicAdd(sum, unused ? *unused : amount); }

__global__ void slow_store(int *to) {
  for (long long start = clock64(); clock64() - start < 100000000;) {
  }
  *to = 7;
}

__global__ void store_when_released(int *to, const volatile int *released) {
  while (!*released) {
  }
  *to = 7;
}

__global__ void fetch(int *to, cudaTextureObject_t texture) { *to = tex1Dfetch<int>(texture, 3); }

static int read_back(const int *from) {
  int value = -1;
  OK(cudaMemcpy(&value, from, sizeof value, cudaMemcpyDeviceToHost));
  return value;
}

static int *counter() {
  int *sum = allocate<int>(1);
  OK(cudaMemset(sum, 0, sizeof *sum));
  OK(cudaDeviceSynchronize());
  return sum;
}

static void run_graph(cudaStreamCaptureMode mode) {
  int *sum = counter(), *inner = nullptr;
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  OK(cudaStreamCreate(&stream));
  OK(cudaStreamBeginCapture(stream, mode));
  OK(cudaMallocAsync(&inner, 4, stream));
  OK(cudaMemsetAsync(inner, 0, 4, stream));
  add<<<1, 1, 0, stream>>>(sum, 1, nullptr);
  OK(cudaFreeAsync(inner, stream));
  if (mode == cudaStreamCaptureModeRelaxed) OK(cudaFree(allocate<int>(5)));
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiateWithFlags(&exec, graph, 0));
  for (int i = 0; i < 3; i++) OK(cudaGraphLaunch(exec, stream));
  REQUIRE(read_back(sum) == 3);
}

SCENARIO(graphs) {
  run_graph(cudaStreamCaptureModeGlobal);
  run_graph(cudaStreamCaptureModeRelaxed);
}

SCENARIO(libraries) {
  std::vector<cufftComplex> ones(1009, {1, 0});
  cufftComplex *data = allocate<cufftComplex>(ones.size());
  cufftHandle plan;
  cublasHandle_t handle;
  float sum = 0;
  OK(cudaMemcpy(data, ones.data(), ones.size() * sizeof *data, cudaMemcpyDefault));
  OK(cufftPlan1d(&plan, 1009, CUFFT_C2C, 1));
  OK(cufftExecC2C(plan, data, data, CUFFT_FORWARD));
  OK(cublasCreate(&handle));
  OK(cublasScnrm2(handle, 1009, data, 1, &sum));
  REQUIRE(sum > 1008.9F && sum < 1009.1F);
  OK(cublasDestroy(handle));
  OK(cufftDestroy(plan));
}

SCENARIO(threads_and_forks) {
  int *sum = counter();
  std::vector<std::thread> threads(8);
  for (std::thread &thread : threads)
    thread = std::thread([sum] {
      for (int i = 0; i < 3000; i++) {
        add<<<1, 1, 0, cudaStreamPerThread>>>(sum, 1, nullptr);
        if (i % 500 == 0) OK(cudaFree(allocate<int>(100)));
      }
      OK(cudaStreamSynchronize(cudaStreamPerThread));
    });
  int status = -1;
  if (!fork()) _exit(0);
  REQUIRE(wait(&status) > 0 && status == 0);
  for (std::thread &thread : threads) thread.join();
  REQUIRE(read_back(sum) == 24000);
}

SCENARIO(threads_start_together) {
  std::vector<std::thread> threads(64);
  for (std::thread &thread : threads) thread = std::thread([] { OK(cudaFree(allocate<int>(100))); });
  for (std::thread &thread : threads) thread.join();
}

SCENARIO(handled_failures) {
  void *memory = nullptr;
  cudaEvent_t event;
  REQUIRE(CUCHECK_ALLOW(cudaMalloc(&memory, 1ULL << 40), cudaErrorMemoryAllocation));
  REQUIRE(CUCHECK_ALLOW(cudaSetDevice(99), cudaErrorInvalidDevice));
  for (volatile size_t size = 1ULL << 42; cudaMalloc(&memory, size);) size = size / 32;
  OK(cudaEventCreate(&event));
  slow_store<<<1, 1>>>(static_cast<int *>(memory));
  OK(cudaEventRecord(event));
  while (cudaEventQuery(event) == cudaErrorNotReady) {
  }
}

SCENARIO(frees_wait) {
  int *doomed = allocate<int>(1), *freed_in_stream = allocate<int>(1);
  cudaStream_t stream;
  OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  slow_store<<<1, 1, 0, stream>>>(doomed);
  OK(cudaFree(doomed));
  OK(cudaStreamQuery(stream));
  int *released = nullptr;
  OK(cudaMallocHost(&released, sizeof *released));
  *released = 0;
  store_when_released<<<1, 1, 0, stream>>>(freed_in_stream, released);
  allocate<int>(1); // If this waited for the kernel, it would never return.
  *released = 1;
  OK(cudaFreeAsync(freed_in_stream, stream));
  OK(cudaDeviceSynchronize());
}

SCENARIO(resets) {
  int *gone = counter();
  cudaPointerAttributes attributes;
  add<<<1, 1>>>(gone, 1, nullptr);
  OK(cudaDeviceReset());
  OK(cudaPointerGetAttributes(&attributes, gone));
  REQUIRE(attributes.type == cudaMemoryTypeUnregistered);
  int *sum = counter();
  add<<<1, 1>>>(sum, 5, nullptr);
  REQUIRE(read_back(sum) == 5);
}

SCENARIO(pointers) {
  int *row = allocate<int>(50), *pitched = nullptr;
  cudaPointerAttributes attributes;
  size_t pitch = 0;
  REQUIRE(reinterpret_cast<size_t>(row) % 256 == 0);
  OK(cudaPointerGetAttributes(&attributes, row + 49));
  REQUIRE(attributes.type == cudaMemoryTypeDevice && attributes.devicePointer == row + 49);
  OK(cudaPointerGetAttributes(&attributes, row + 50));
  REQUIRE(attributes.type == cudaMemoryTypeUnregistered);
  CUCHECK_POINTER(row, 200);
  cucheck_set_handler([](const cucheck_report *, const char *, void *) {}, nullptr);
  REQUIRE(CUCHECK_WARN_POINTER(row, 201));
  OK(cudaMallocPitch(&pitched, &pitch, 1000, 3));
  REQUIRE(pitch == 1024);
  OK(cudaMemset2D(pitched, pitch, 0, 1000, 3));

  cudaResourceDesc resource = {};
  cudaTextureDesc sampling = {};
  cudaTextureObject_t texture = 0;
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear = {row, cudaCreateChannelDesc<int>(), 200};
  OK(cudaMemset(row, 1, 200));
  OK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  fetch<<<1, 1>>>(pitched, texture);
  REQUIRE(read_back(pitched) == 0x01010101);
}

SCENARIO(ipc) {
  int ends[2], status = -1;
  cudaIpcMemHandle_t handle;
  OK(pipe(ends));
  if (!fork()) {
    void *shared = nullptr;
    REQUIRE(read(ends[0], &handle, sizeof handle) == sizeof handle);
    OK(cudaIpcOpenMemHandle(&shared, handle, cudaIpcMemLazyEnablePeerAccess));
    add<<<1, 1>>>(static_cast<int *>(shared), 42, nullptr);
    OK(cudaDeviceSynchronize());
    OK(cudaIpcCloseMemHandle(shared));
    exit(0);
  }
  int *sum = counter();
  OK(cudaIpcGetMemHandle(&handle, sum));
  REQUIRE(write(ends[1], &handle, sizeof handle) == sizeof handle);
  REQUIRE(wait(&status) > 0 && status == 0 && read_back(sum) == 42);
}

SCENARIO(many_small_buffers) {
  for (int i = 0; i < 20000; i++) REQUIRE(allocate<int>(25));
}

// Prints how many KiB the process grew after its first tenth; the second argument is the number of allocations.
SCENARIO(long_run) {
  int *sum = counter(), *scratch = nullptr;
  long rounds = strtol(program_words[2], nullptr, 10);
  rusage early = {}, late = {};
  for (long i = 0; i < rounds; i++) {
    if (i == rounds / 10) getrusage(RUSAGE_SELF, &early);
    OK(cudaMallocAsync(&scratch, 4 + i % 4096, 0));
    for (int launch = 0; launch < 10; launch++) add<<<1, 1>>>(sum, 1, nullptr);
    OK(cudaFreeAsync(scratch, 0));
  }
  REQUIRE(read_back(sum) == 10 * rounds);
  getrusage(RUSAGE_SELF, &late);
  printf("%ld\n", late.ru_maxrss - early.ru_maxrss);
}
