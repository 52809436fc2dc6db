// Captures, and errors that are left behind. Each mistake is on the line that is marked
// with its scenario's name.
#include "cucheck.h"
#include "tests/command/scenario.h"

#include <cufft.h>
#include <thread>

__global__ void step() {}

static cudaStream_t capture(cudaStreamCaptureMode mode) {
  cudaStream_t stream = nullptr;
  OK(cudaStreamCreate(&stream));
  OK(cudaStreamBeginCapture(stream, mode)); // @began
  step<<<1, 1, 0, stream>>>();
  return stream;
}

static cudaGraph_t graph;

SCENARIO(other_thread_waits) {
  cudaStream_t stream = capture(cudaStreamCaptureModeThreadLocal);
  std::thread([] {
    cudaSetDevice(0);
    cudaDeviceSynchronize(); // @other_thread_waits
    cudaGetLastError();
  }).join();
  CHECK(cudaStreamEndCapture(stream, &graph));
}

SCENARIO(default_stream) {
  cudaStream_t stream = capture(cudaStreamCaptureModeGlobal);
  step<<<1, 1>>>(); // @default_stream
  cudaStreamEndCapture(stream, &graph);
}

SCENARIO(queried_stream) {
  cudaStream_t stream = capture(cudaStreamCaptureModeRelaxed);
  cudaStreamQuery(stream); // @queried_stream
  cudaStreamEndCapture(stream, &graph);
}

SCENARIO(allocates) {
  void *memory = nullptr;
  cudaStream_t stream = capture(cudaStreamCaptureModeGlobal);
  cudaMalloc(&memory, 64); // @allocates
  cudaStreamEndCapture(stream, &graph);
}

SCENARIO(library_allocates) {
  cufftHandle plan = 0;
  cudaStream_t stream = capture(cudaStreamCaptureModeGlobal);
  cufftPlan1d(&plan, 100003, CUFFT_C2C, 1); // @library_allocates
  cudaStreamEndCapture(stream, &graph);
}

SCENARIO(correct_capture) {
  cudaStream_t stream = capture(cudaStreamCaptureModeThreadLocal);
  cudaStreamCaptureStatus status;
  std::thread([] { REQUIRE(allocate<float>(4)); }).join();
  REQUIRE(cudaStreamIsCapturing(nullptr, &status) == cudaErrorStreamCaptureImplicit);
  OK(cudaStreamEndCapture(stream, &graph));
}

static void register_twice() {
  alignas(4096) static char buffer[4096];
  cudaHostRegister(buffer, sizeof buffer, 0);
  cudaHostRegister(buffer, sizeof buffer, 0); // @tolerated
}

SCENARIO(tolerated) {
  register_twice();
  step<<<1, 1>>>();
  CHECK(cudaGetLastError());
}

SCENARIO(retried) {
  void *memory = nullptr;
  for (size_t size = size_t{1} << 44; cudaMalloc(&memory, size);) // @retried
    size = 64;
  CHECK(step<<<1, 1>>>());
}

SCENARIO(own_check) {
  register_twice();
  step<<<1, 1>>>();
  OK(cudaGetLastError());
}

SCENARIO(fails_much_later) {
  register_twice();
  cudaGetLastError();
  step<<<1, 1>>>();
  step<<<1, 1>>>();
  exit(3);
}

SCENARIO(cleared) {
  register_twice();
  cudaGetLastError();
  CHECK(step<<<1, 1>>>());
}
