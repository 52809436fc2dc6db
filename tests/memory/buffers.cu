// Overruns, leaks, freed pool memory and copies between devices, with their innocent twins.
#include "tests/command/scenario.h"

#include <cuda.h>
#include <initializer_list>

// Kernels do not run on the simulated CUDA, so there the host does what they would have done.
extern "C" void *sim_device_bytes(const void *address) __attribute__((weak));

__global__ void copy_kernel(float *out, const float *in) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[i];
}

__global__ void store(float *to) { *to = 1; }
__global__ void store_last(float *end) { end[-1] = 1; }

static void copy_floats(float *out, const float *in, unsigned threads) {
  copy_kernel<<<4, threads / 4>>>(out, in); // @copy_launch
  cudaDeviceSynchronize();
  if (sim_device_bytes) memcpy(sim_device_bytes(out), sim_device_bytes(in), threads * sizeof *in);
}

// The second argument is the number of threads, for 1000 elements.
SCENARIO(copy) {
  float *in = allocate<float>(1000);
  float *out = nullptr;
  cudaMalloc(&out, 1000 * sizeof *out); // @copy_allocated
  copy_floats(out, in, static_cast<unsigned>(strtol(program_words[2], nullptr, 10)));
  cudaFree(in);
  cudaFree(out);
}

// Only one turn, long after the first, has the mistake.
SCENARIO(one_bad_turn) {
  float *in = allocate<float>(1000);
  for (int turn = 0; turn < 200; turn++) {
    float *out = allocate<float>(1000);
    if (turn == 150) copy_floats(out, in, 1024);
    cudaFree(out);
  }
}

SCENARIO(small_buffers_then_the_rest) {
  size_t available = 0;
  size_t total = 0;
  OK(cudaMemGetInfo(&available, &total));
  for (int i = 0; i < 5000; i++) REQUIRE(allocate<char>(4096));
  REQUIRE(allocate<char>(available / 100 * 98));
}

static void decode_frame() {
  char *colour = nullptr;
  char *planar = nullptr;
  cudaMalloc(&colour, 8 << 20);
  cudaMalloc(&planar, 2 << 20); // @leaked
  cudaFree(colour);
}

SCENARIO(leak_until_full) {
  size_t available = 0;
  size_t total = 0;
  char *innocent = nullptr;
  cudaMalloc(&innocent, 64 << 20); // @innocent
  for (int frame = 0; frame < 100; frame++) decode_frame();
  cudaMemGetInfo(&available, &total);
  exit(!allocate<char>(total));
}

SCENARIO(leak_then_reset) {
  for (int frame = 0; frame < 5; frame++) decode_frame();
  cudaDeviceReset();
}

SCENARIO(no_leak) {
  static struct owner {
    void *memory = allocate<char>(100);
    ~owner() { cudaFree(memory); }
  } until_exit;
  cudaFree(allocate<char>(100));
}

static float *allocate_in(cudaStream_t stream, size_t count) {
  float *memory = nullptr;
  OK(cudaMallocAsync(&memory, count * sizeof *memory, stream));
  return memory;
}

static float *freed_pool_memory(cudaStream_t stream) {
  float *memory = allocate_in(stream, 1024);
  cudaFreeAsync(memory, stream); // @pool_freed
  return memory;
}

SCENARIO(launch_after_pool_free) {
  float *memory = freed_pool_memory(nullptr);
  for (int i = 0; i < 10; i++) store<<<1, 1>>>(memory + 5); // @pool_launch
  cudaDeviceSynchronize();
}

// By then the pool has unmapped the memory, so the kernel also faults.
SCENARIO(launch_long_after_pool_free) {
  cudaStream_t stream = nullptr;
  cudaStreamCreate(&stream);
  float *memory = freed_pool_memory(stream);
  cudaDeviceSynchronize();
  store<<<1, 1>>>(memory);
  cudaDeviceSynchronize();
}

// The second argument says whether the memory is freed before the graph's last launch.
SCENARIO(graph_with_pool_memory) {
  cudaStream_t stream = nullptr;
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t executable = nullptr;
  OK(cudaStreamCreate(&stream));
  float *memory = allocate_in(stream, 100);
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  store<<<1, 1, 0, stream>>>(memory); // @pool_captured
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiateWithFlags(&executable, graph, 0));
  OK(cudaGraphLaunch(executable, stream));
  OK(cudaFreeAsync(*program_words[2] == '1' ? memory : allocate_in(stream, 100), stream));
  cudaGraphLaunch(executable, stream); // @pool_graph
  cudaDeviceSynchronize();
}

SCENARIO(overrun_then_free_in_stream) {
  float *out = allocate<float>(1000);
  copy_floats(out, allocate<float>(1000), 1024);
  OK(cudaFreeAsync(out, nullptr));
}

SCENARIO(free_behind_a_gate) {
  cudaStream_t stream = nullptr;
  void *flag = nullptr;
  float *memory = allocate<float>(10);
  OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  OK(cudaMallocHost(&flag, sizeof(int)));
  *static_cast<volatile int *>(flag) = 0;
  OK(cuStreamWaitValue32(stream, reinterpret_cast<CUdeviceptr>(flag), 1, CU_STREAM_WAIT_VALUE_GEQ));
  OK(cudaFreeAsync(memory, stream));
  *static_cast<volatile int *>(flag) = 1;
  OK(cudaDeviceSynchronize());
}

SCENARIO(allocation_in_capture) {
  cudaStream_t stream = nullptr;
  void *memory = nullptr;
  OK(cudaStreamCreate(&stream));
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  puts(cudaGetErrorName(cudaMalloc(&memory, 100)));
}

SCENARIO(copy_after_pool_free) {
  float value = 0;
  cudaMemcpyAsync(&value, freed_pool_memory(nullptr), sizeof value, cudaMemcpyDefault);
}

SCENARIO(pool_used_well) {
  float *first = allocate_in(nullptr, 1024);
  float *second = allocate_in(nullptr, 1024);
  store<<<1, 1>>>(second);
  OK(cudaFreeAsync(second, nullptr));
  store_last<<<1, 1>>>(first + 1024);
  for (int i = 0; i < 100; i++) {
    float *again = allocate_in(nullptr, 100 + 10 * i);
    store<<<1, 1>>>(again + 99);
    OK(cudaFreeAsync(again, nullptr));
  }
  OK(cudaDeviceSynchronize());
}

static int *allocate_on(int device) {
  OK(cudaSetDevice(device));
  return allocate<int>(8);
}

SCENARIO(copies_between_devices) {
  int *first = allocate_on(0);
  int *second = allocate_on(1);
  for (int device : {0, 1}) {
    int sent[2] = {5 + device, 7};
    int received[2] = {};
    OK(cudaSetDevice(device));
    OK(cudaMemset(second, 0, 32));
    OK(cudaMemcpy(first, sent, sizeof sent, cudaMemcpyHostToDevice));
    OK(cudaMemcpyAsync(second, first, sizeof sent, cudaMemcpyDeviceToDevice));
    OK(cudaMemcpy2D(first + 4, 8, second, 4, 4, 2, cudaMemcpyDefault));
    OK(cudaMemcpy(second, first + 4, 16, cudaMemcpyDefault));
    OK(cudaMemcpy2D(received, 4, second, 8, 4, 2, cudaMemcpyDeviceToHost));
    REQUIRE(received[0] == sent[0] && received[1] == sent[1]);
  }
}

// The second argument says whether device 0 is given access to device 1.
SCENARIO(kernel_on_peer) {
  int *before = allocate_on(1);
  OK(cudaSetDevice(0));
  if (*program_words[2] == '1') OK(cudaDeviceEnablePeerAccess(1, 0));
  int *after = allocate_on(1);
  OK(cudaSetDevice(0));
  store<<<1, 1>>>(reinterpret_cast<float *>(before));
  store<<<1, 1>>>(reinterpret_cast<float *>(after));
  OK(cudaDeviceSynchronize());
}
