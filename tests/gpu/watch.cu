// Plain launches, and the waits that finish them. Every fault is in `culprit`, and no kernel called `setup` may be
// blamed. These run on the simulated CUDA too, which is told to fault there.
#include "scenario.h"

#include <thread>
#include <vector>

static const size_t FAR = size_t{1} << 36;

static __global__ void setup(float *scratch) { scratch[threadIdx.x] = 1; }
static __global__ void optional(float *, const float *, size_t) {}
static __global__ void __launch_bounds__(256) bounded(float *p) { p[threadIdx.x] = 0; }

// It waits first, so that the launches after it are still accepted.
static __global__ void culprit(float *p, size_t i) {
  for (long long start = clock64(); clock64() - start < 400000000;) {
  }
  p[i] = 1;
}

// Loading a kernel may wait for those that are running.
static float *load_kernels() {
  cudaFuncAttributes attributes;
  CHECK(cudaFuncGetAttributes(&attributes, setup));
  CHECK(cudaFuncGetAttributes(&attributes, optional));
  return allocate<float>(4096);
}

static cudaStream_t make_stream(unsigned flags) {
  cudaStream_t stream;
  CHECK(cudaStreamCreateWithFlags(&stream, flags));
  return stream;
}

static void fault_and_notice(float *data) {
  culprit<<<1, 1>>>(data, FAR);
  CHECK(cudaDeviceSynchronize());
}

SCENARIO(places) {
  float *data = load_kernels(), host[4];
  culprit<<<1, 1>>>(data, FAR);
  CHECK(cudaGetLastError());                         // @after_plain
  CHECK(optional<<<2, dim3(4, 8)>>>(data, host, 0)); // @wrapped
  CHECK(cudaDeviceSynchronize());
}

SCENARIO(null_in_a_long_loop) {
  float *data = load_kernels();
  culprit<<<1, 1>>>(data, FAR);
  for (int i = 0; i < 500; i++) optional<<<1, 1>>>(data + i, i == 7 ? nullptr : data, 0);
  CHECK(cudaDeviceSynchronize());
}

SCENARIO(after_device_wait) {
  float *data = load_kernels();
  setup<<<1, 1, 0, make_stream(cudaStreamNonBlocking)>>>(data);
  cudaDeviceSynchronize();
  fault_and_notice(data);
}

SCENARIO(after_stream_wait) {
  float *data = load_kernels();
  cudaStream_t stream = make_stream(cudaStreamDefault);
  setup<<<1, 1>>>(data);
  setup<<<1, 2, 0, stream>>>(data);
  CHECK(cudaStreamSynchronize(stream));
  fault_and_notice(data);
}

SCENARIO(after_copy) {
  float *data = load_kernels(), value;
  setup<<<1, 1, 0, make_stream(cudaStreamDefault)>>>(data);
  CHECK(cudaMemcpy(&value, data, sizeof value, cudaMemcpyDefault));
  fault_and_notice(data);
}

SCENARIO(after_event) {
  float *data = load_kernels();
  cudaEvent_t event;
  CHECK(cudaEventCreate(&event));
  setup<<<1, 1>>>(data);
  CHECK(cudaEventRecord(event));
  culprit<<<1, 1>>>(data, FAR);
  CHECK(cudaEventSynchronize(event));
  CHECK(cudaDeviceSynchronize());
}

SCENARIO(after_free) {
  float *data = load_kernels(), *scratch = allocate<float>(4 << 20);
  setup<<<1, 1>>>(scratch + 16);
  CHECK(cudaFree(scratch));
  fault_and_notice(data);
}

SCENARIO(after_reset) {
  setup<<<1, 1>>>(allocate<float>(32));
  CHECK(cudaDeviceReset());
  fault_and_notice(load_kernels());
}

SCENARIO(freed_in_stream_order) {
  float *data = load_kernels(), *scratch;
  CHECK(cudaMallocAsync(&scratch, 4096, 0));
  optional<<<1, 1>>>(scratch, scratch, 0);
  CHECK(cudaFreeAsync(scratch, 0));
  fault_and_notice(data);
}

SCENARIO(other_waits_prove_nothing) {
  float *data = load_kernels(), value;
  cudaStream_t idle = make_stream(cudaStreamNonBlocking);
  CHECK(cudaMemcpy(&value, data, sizeof value, cudaMemcpyDeviceToHost));
  culprit<<<1, 1, 0, make_stream(cudaStreamNonBlocking)>>>(data, FAR);
  CHECK(cudaStreamSynchronize(idle));
  CHECK(cudaMemcpy(&value, data, sizeof value, cudaMemcpyDeviceToHost));
  CHECK(cudaDeviceSynchronize());
}

template <class Work> static cudaGraphExec_t capture(cudaStream_t stream, Work queue_work) {
  cudaGraph_t graph;
  cudaGraphExec_t runnable;
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  queue_work();
  CHECK(cudaStreamEndCapture(stream, &graph));
  CHECK(cudaGraphInstantiateWithFlags(&runnable, graph, 0));
  return runnable;
}

SCENARIO(in_a_graph) {
  cudaStream_t stream = make_stream(cudaStreamDefault);
  float *data = load_kernels();
  cudaGraphExec_t graph = capture(stream, [=] {
    setup<<<1, 1, 0, stream>>>(data);
    culprit<<<1, 1, 0, stream>>>(nullptr, 0);
  });
  CHECK(cudaGraphLaunch(graph, stream)); // @graph_launch
  CHECK(cudaStreamSynchronize(stream));
}

// The launch waits for a copy to pageable memory, and so for the kernel before that.
SCENARIO(graph_returns_its_fault) {
  static float result;
  cudaStream_t stream = make_stream(cudaStreamDefault);
  float *data = load_kernels();
  cudaGraphExec_t graph = capture(stream, [=] {
    culprit<<<1, 1, 0, stream>>>(nullptr, 0);
    CHECK(cudaMemcpyAsync(&result, data, sizeof result, cudaMemcpyDeviceToHost, stream));
  });
  CHECK(cudaGraphLaunch(graph, stream)); // @own_fault
}

SCENARIO(graph_returns_an_old_fault) {
  cudaStream_t stream = make_stream(cudaStreamDefault);
  float *data = load_kernels();
  cudaGraphExec_t graph = capture(stream, [=] { optional<<<1, 1, 0, stream>>>(nullptr, nullptr, 0); });
  culprit<<<1, 1>>>(data, FAR);
  cudaError_t (*volatile wait_unwatched)() = cudaDeviceSynchronize;
  wait_unwatched();
  CHECK(cudaGraphLaunch(graph, stream));
}

struct large {
  float *unused;
  char bytes[3000];
};
template <class T, class Function> static __global__ void generic(large, T *, Function) {}
extern "C" __global__ void c_kernel(size_t) {}

SCENARIO(kinds_of_kernel) {
  float *data = load_kernels();
  generic<<<1, 1>>>(large{}, static_cast<int *>(nullptr), [] __device__(int, int *) {});
  c_kernel<<<1, 1>>>(0);
  fault_and_notice(data);
}

__global__ void culprit_elsewhere(float *p, size_t i);

SCENARIO(kernel_of_another_file) {
  float *data = load_kernels();
  culprit_elsewhere<<<3, 5>>>(data, FAR);
  CHECK(cudaDeviceSynchronize());
}

SCENARIO(on_second_device) {
  float *data = allocate<float>(32);
  CHECK(cudaSetDevice(1));
  setup<<<1, 1>>>(data);
  CHECK(cudaDeviceSynchronize());
}

static cudaError_t launch_too_wide(float *data) {
  bounded<<<1, 300>>>(data);
  return cudaGetLastError();
}

SCENARIO(refusals) {
  float *data = load_kernels();
  bounded<<<8, dim3(32, 16)>>>(data);
  CUCHECK_WARN(cudaGetLastError()); // @idiom
  bounded<<<1, 257>>>(data);
  setup<<<1, 1>>>(data);
  CUCHECK_WARN(setup<<<1, 1>>>(data)); // @later_check
  CUCHECK_WARN(launch_too_wide(data)); // @wrapper
  launch_too_wide(data);
  cudaMemset(data, 0, 1 << 30);
  CUCHECK_WARN(cudaGetLastError()); // @handled
  launch_too_wide(data);
  CHECK(cudaDeviceSynchronize());
  CUCHECK_WARN([] { return cudaErrorInvalidValue; }());
}

static __device__ float table[100];

SCENARIO(refused_copies) {
  static char host[8000];
  CUCHECK_WARN(cudaMemcpyToSymbol(table, host, 800));                                         // @long_symbol
  CUCHECK_WARN(cudaMemcpyToSymbol("table", host, 8));                                         // @string_symbol
  CUCHECK_WARN(cudaMemcpy2D(load_kernels(), 100, host, 400, 400, 3, cudaMemcpyHostToDevice)); // @narrow_pitch
}

// Each kernel's first launch is when cucheck asks about it.
SCENARIO(last_error_is_kept) {
  float *data = allocate<float>(32);
  cudaStream_t stream = make_stream(cudaStreamDefault);
  cudaSetDevice(99);
  setup<<<1, 1, 0, stream>>>(data);
  optional<<<1, 1>>>(nullptr, nullptr, 0);
  cudaMemcpy(&stream, data, 4, cudaMemcpyDefault);
  REQUIRE(cudaGetLastError() == cudaErrorInvalidDevice);
  bounded<<<1, 257>>>(data);
  REQUIRE(cudaGetLastError() != cudaSuccess);
  REQUIRE(cudaGetLastError() == cudaSuccess);
}

SCENARIO(many_threads_launch) {
  float *data = allocate<float>(32);
  std::vector<std::thread> threads(16);
  for (std::thread &thread : threads)
    thread = std::thread([=] {
      for (int i = 0; i < 200; i++) setup<<<1, 1, 0, cudaStreamPerThread>>>(data + i % 32);
      CHECK(cudaStreamSynchronize(cudaStreamPerThread));
    });
  for (std::thread &thread : threads) thread.join();
  fault_and_notice(data);
}
