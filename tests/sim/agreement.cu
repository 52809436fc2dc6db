// What the simulated CUDA and a real one must both do. Each case runs on both.
#include "steps.h"

#include <cuda_runtime.h>
#include <sys/wait.h>
#include <unistd.h>

struct large {
  char bytes[100];
};

__global__ void store(char *to) { *to = 1; }

extern "C" __global__ void __launch_bounds__(128) bounded(float *to, char index, large table) {
  __shared__ float tile[64];
  tile[threadIdx.x % 64] = table.bytes[0];
  __syncthreads();
  if (to) *to = tile[index % 64];
}

__device__ int variable[4];

static char *allocate(size_t size) {
  char *memory = nullptr;
  OK(cudaMalloc(&memory, size));
  return memory;
}

// It is large, so that its pages are really unmapped.
static char *freed_memory() {
  char *memory = allocate(64 << 20);
  OK(cudaFree(memory));
  return memory + (32 << 20);
}

CASE(last_error) {
  void *memory;
  EXPECT(cudaErrorMemoryAllocation, cudaMalloc(&memory, (size_t)1 << 50));
  OK(cudaDeviceSynchronize());
  EXPECT(cudaErrorMemoryAllocation, cudaPeekAtLastError());
  EXPECT(cudaErrorMemoryAllocation, cudaGetLastError());
  OK(cudaGetLastError());
  EXPECT(cudaErrorInvalidDevice, cudaSetDevice(99));
  OK(strcmp(cudaGetErrorName(cudaGetLastError()), "cudaErrorInvalidDevice"));
}

CASE(copies) {
  char *memory = allocate(100);
  char text[200] = "abc";
  OK(cudaMemcpy(memory, text, 4, cudaMemcpyHostToDevice));
  OK(cudaMemset(memory + 1, 'x', 1));
  OK(cudaMemcpy(text, memory, 4, cudaMemcpyDeviceToHost));
  OK(strcmp(text, "axc"));
  EXPECT(cudaErrorInvalidValue, cudaMemcpy(text, memory, 101, cudaMemcpyDeviceToHost));
  EXPECT(cudaErrorInvalidValue, cudaMemcpy(nullptr, memory, 1, cudaMemcpyDeviceToHost));
  EXPECT(cudaErrorInvalidValue, cudaMemset(memory, 0, 101));
  EXPECT(cudaErrorInvalidValue, cudaFree(memory + 1));
  OK(cudaFree(memory));
  EXPECT(cudaErrorInvalidValue, cudaFree(memory));
  OK(cudaMemcpyToSymbol(variable, text, 16));
  EXPECT(cudaErrorInvalidValue, cudaMemcpyToSymbol(variable, text, 17));
}

CASE(pointers) {
  cudaPointerAttributes found;
  void *memory = allocate(100);
  OK(cudaPointerGetAttributes(&found, memory));
  EXPECT(cudaMemoryTypeDevice, found.type);
  OK(cudaPointerGetAttributes(&found, (char *)memory + 100));
  EXPECT(cudaMemoryTypeUnregistered, found.type);
  OK(cudaMallocHost(&memory, 100));
  OK(cudaPointerGetAttributes(&found, memory));
  EXPECT(cudaMemoryTypeHost, found.type);
  OK(cudaMallocManaged(&memory, 100));
  OK(cudaPointerGetAttributes(&found, memory));
  EXPECT(cudaMemoryTypeManaged, found.type);
}

CASE(queued_free_is_forgotten_at_once) {
  cudaPointerAttributes found;
  char *memory = nullptr;
  OK(cudaMallocAsync(&memory, 100, nullptr));
  store<<<1, 1>>>(memory);
  OK(cudaFreeAsync(memory, nullptr));
  OK(cudaPointerGetAttributes(&found, memory));
  EXPECT(cudaMemoryTypeUnregistered, found.type);
  OK(cudaDeviceSynchronize());
}

CASE(kernel_facts) {
  const char *name = "";
  size_t offset = 0;
  size_t size = 0;
  cudaFuncAttributes found;
  OK(cudaFuncGetName(&name, store));
  OK(strcmp(name, "_Z5storePc"));
  OK(cudaFuncGetParamInfo((void *)bounded, 2, &offset, &size));
  EXPECT(9, offset);
  EXPECT(100, size);
  EXPECT(cudaErrorInvalidValue, cudaFuncGetParamInfo((void *)bounded, 3, &offset, &size));
  EXPECT(cudaErrorInvalidValue, cudaGetLastError());
  OK(cudaFuncGetAttributes(&found, bounded));
  EXPECT(128, found.maxThreadsPerBlock);
  EXPECT(256, found.sharedSizeBytes);
  EXPECT(49152 - 256, found.maxDynamicSharedSizeBytes);
}

// Toolkits differ in the status that they give for a bad shape.
static bool was_refused() {
  cudaError_t status = cudaGetLastError();
  return status == cudaErrorInvalidValue || status == cudaErrorInvalidConfiguration;
}

CASE(launch_limits) {
  char *memory = allocate(1);
  store<<<1, dim3(32, 33)>>>(memory);
  EXPECT(true, was_refused());
  store<<<dim3(1, 65536), 1>>>(memory);
  EXPECT(true, was_refused());
  store<<<1, 1, 49153>>>(memory);
  EXPECT(true, was_refused());
  bounded<<<1, 129>>>(nullptr, 0, large());
  EXPECT(true, was_refused());
  OK(cudaFuncSetAttribute(store, cudaFuncAttributeMaxDynamicSharedMemorySize, 49153));
  store<<<1, 1024, 49153>>>(memory);
  OK(cudaGetLastError());
  OK(cudaDeviceSynchronize());
}

CASE(sticky_fault) {
  cudaPointerAttributes found;
  const char *name;
  size_t size;
  int device;
  void *live = allocate(1);
  store<<<1, 1>>>(freed_memory());
  OK(cudaPeekAtLastError());
  EXPECT(cudaErrorIllegalAddress, cudaDeviceSynchronize());
  EXPECT(cudaErrorIllegalAddress, cudaGetLastError());
  OK(cudaGetLastError());
  EXPECT(cudaErrorIllegalAddress, cudaDeviceGetLimit(&size, cudaLimitStackSize));
  EXPECT(cudaErrorIllegalAddress, cudaFuncGetParamInfo((void *)store, 0, &size, &size));
  OK(cudaGetDevice(&device));
  OK(cudaFuncGetName(&name, store));
  OK(cudaPointerGetAttributes(&found, live));
  EXPECT(cudaMemoryTypeDevice, found.type);
  OK(cudaDeviceReset());
  EXPECT(cudaErrorDevicesUnavailable, cudaMalloc(&live, 1));
}

CASE(graph_faults_when_launched) {
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  OK(cudaStreamCreate(&stream));
  char *stale = freed_memory();
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  store<<<1, 1, 0, stream>>>(stale);
  cudaStreamCaptureStatus status;
  EXPECT(cudaErrorStreamCaptureImplicit, cudaStreamIsCapturing(cudaStreamLegacy, &status));
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiate(&executable, graph, 0));
  OK(cudaDeviceSynchronize());
  OK(cudaGraphLaunch(executable, stream));
  EXPECT(cudaErrorIllegalAddress, cudaStreamSynchronize(stream));
}

CASE(allocation_breaks_capture) {
  cudaStream_t stream;
  cudaGraph_t graph;
  void *memory;
  OK(cudaStreamCreate(&stream));
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  EXPECT(cudaErrorStreamCaptureUnsupported, cudaMalloc(&memory, 1));
  EXPECT(cudaErrorStreamCaptureInvalidated, cudaStreamEndCapture(stream, &graph));
}

CASE(child_cannot_use_cuda) {
  void *memory = allocate(1);
  int status = 0;
  if (fork() == 0) _exit(cudaMalloc(&memory, 1));
  wait(&status);
  EXPECT(cudaErrorInitializationError, WEXITSTATUS(status));
}
