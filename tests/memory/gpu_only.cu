// What the simulated CUDA does not have: libraries, arrays, IPC and the newer copies.
#include "tests/command/scenario.h"

#include <cublas_v2.h>
#include <cuda.h>
#include <cufft.h>
#include <sys/wait.h>
#include <thrust/device_vector.h>
#include <unistd.h>

SCENARIO(caught_bad_alloc) {
  try {
    thrust::device_vector<char> whole(1ULL << 42);
    exit(9);
  } catch (const std::bad_alloc &) {
    thrust::device_vector<char> tile(1 << 20);
  }
}

SCENARIO(leaked_handles) {
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  for (int i = 0; i < 3; i++) {
    cublasHandle_t handle = nullptr;
    cufftHandle plan = 0;
    cudaArray_t array = nullptr;
    OK(cublasCreate(&handle));                        // @handle
    OK(cufftPlan1d(&plan, 1 << 20, CUFFT_C2C, 4));    // @plan
    OK(cudaMallocArray(&array, &format, 1024, 1024)); // @array
    if (i == 0) OK(cudaFreeArray(array));
  }
}

static CUdeviceptr small_buffer() { return reinterpret_cast<CUdeviceptr>(allocate<char>(4000)); }

// The second argument is the number of bytes, for buffers of 4000.
SCENARIO(peer_box) {
  CUDA_MEMCPY3D_PEER copy = {};
  copy.srcMemoryType = CU_MEMORYTYPE_DEVICE;
  copy.dstMemoryType = CU_MEMORYTYPE_DEVICE;
  copy.srcDevice = small_buffer();
  copy.dstDevice = small_buffer();
  copy.WidthInBytes = strtoul(program_words[2], nullptr, 10);
  copy.Height = 1;
  copy.Depth = 1;
  OK(cuCtxGetCurrent(&copy.srcContext));
  OK(cuCtxGetCurrent(&copy.dstContext));
  exit(cuMemcpy3DPeer(&copy));
}

#if CUDA_VERSION >= 13000
SCENARIO(batch) {
  void *to[] = {allocate<char>(4000), allocate<char>(4000)};
  const void *from[] = {allocate<char>(8000), allocate<char>(8000)};
  size_t sizes[] = {10, strtoul(program_words[2], nullptr, 10)};
  size_t first = 0;
  cudaMemcpyAttributes attributes = {};
  cudaStream_t stream = nullptr;
  attributes.srcAccessOrder = cudaMemcpySrcAccessOrderStream;
  OK(cudaStreamCreate(&stream));
  exit(cudaMemcpyBatchAsync(to, from, sizes, 2, &attributes, &first, 1, stream));
}
#endif

static void open_twice(const cudaIpcMemHandle_t &handle) {
  void *first = nullptr;
  void *second = nullptr;
  OK(cudaIpcOpenMemHandle(&first, handle, cudaIpcMemLazyEnablePeerAccess));
  OK(cudaIpcOpenMemHandle(&second, handle, cudaIpcMemLazyEnablePeerAccess));
  REQUIRE(first == second);
  OK(cudaIpcCloseMemHandle(first));
  OK(cudaMemset(second, 42, 1));
  OK(cudaDeviceSynchronize());
  OK(cudaIpcCloseMemHandle(second));
}

SCENARIO(ipc_opened_twice) {
  int ends[2];
  cudaIpcMemHandle_t handle;
  OK(pipe(ends));
  if (!fork()) {
    REQUIRE(read(ends[0], &handle, sizeof handle) == sizeof handle);
    open_twice(handle);
    exit(0);
  }
  char *shared = allocate<char>(100);
  char value = 0;
  int status = -1;
  void *own = nullptr;
  OK(cudaIpcGetMemHandle(&handle, shared));
  REQUIRE(write(ends[1], &handle, sizeof handle) == sizeof handle);
  REQUIRE(wait(&status) > 0 && status == 0);
  OK(cudaMemcpy(&value, shared, 1, cudaMemcpyDeviceToHost));
  REQUIRE(value == 42);
  REQUIRE(cudaIpcOpenMemHandle(&own, handle, cudaIpcMemLazyEnablePeerAccess));
}
