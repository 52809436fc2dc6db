// Calls that fail: unchecked, handled, allowed and checked.
#include "tests/command/scenario.h"

#include <cuda.h>
#include <thread>
#include <unistd.h>

#include "cucheck.h"

static const size_t TOO_MUCH = 1ULL << 42;
static char on_host[8000];

__global__ void idle() {}
__global__ void store(char *to) { *to = 1; }

SCENARIO(long_copy) {
  char *buffer = nullptr;
  cudaMalloc(&buffer, 4000);                                 // @long_allocated
  cudaMemcpy(buffer, on_host, 8000, cudaMemcpyHostToDevice); // @long_copy
  cudaMemcpy(on_host, buffer, 8000, cudaMemcpyDeviceToHost);
}

SCENARIO(long_set) { cudaMemsetAsync(allocate<char>(4000) + 1000, 0, 3001); }
SCENARIO(long_set_of_rows) { cuMemsetD2D32(reinterpret_cast<CUdeviceptr>(allocate<char>(4000)), 400, 0, 100, 11); }
SCENARIO(long_rows) { cudaMemcpy2D(on_host, 400, allocate<char>(4000), 400, 400, 20, cudaMemcpyDeviceToHost); }
SCENARIO(wrong_direction) { cudaMemcpy(on_host, allocate<char>(40), 40, cudaMemcpyHostToDevice); }

SCENARIO(copy_after_free) {
  char *buffer = allocate<char>(40);
  cudaFree(buffer);
  cudaMemcpy(buffer, on_host, 40, cudaMemcpyHostToDevice);
}

SCENARIO(double_free) {
  char *buffer = allocate<char>(40);
  cudaFree(buffer); // @first_free
  cudaFree(buffer); // @double_free
}

SCENARIO(interior_free) { cudaFree(allocate<char>(40) + 8); }
SCENARIO(host_free) { cudaFree(on_host); }

SCENARIO(pinned_free) {
  void *pinned = nullptr;
  cudaMallocHost(&pinned, 40);
  cudaFree(pinned);
}

SCENARIO(negative_size) { allocate<char>(static_cast<size_t>(-5)); }

static void fall_back_to_a_tile() {
  char *whole = nullptr;
  REQUIRE(cudaMalloc(&whole, TOO_MUCH));
  cudaGetLastError();
  char *tile = allocate<char>(1 << 20);
  for (int i = 0; i < 4; i++) store<<<1, 1>>>(tile);
  OK(cudaDeviceSynchronize());
}

SCENARIO(handled_shortages) {
  void *memory = nullptr;
  for (volatile size_t size = TOO_MUCH; cudaMalloc(&memory, size);) size = size / 64;
  fall_back_to_a_tile();
}

SCENARIO(handled_shortage_then_own_failure) {
  fall_back_to_a_tile();
  exit(3);
}

SCENARIO(handled_shortage_then_bad_free) {
  fall_back_to_a_tile();
  cudaFree(on_host); // @after_handled
}

SCENARIO(handled_shortage_then_null) {
  fall_back_to_a_tile();
  cudaMemset(nullptr, 0, 8); // @other_null
}

SCENARIO(shortage_then_exit) {
  char *buffers[3];
  for (volatile int i = 0; i < 3; i = i + 1) cudaMalloc(&buffers[i], i == 1 ? TOO_MUCH : 100); // @then_exit
  exit(!buffers[1]);
}

SCENARIO(null_is_copied) {
  char *missing = nullptr;
  cudaMalloc(&missing, TOO_MUCH); // @left_null
  cudaMemset(missing + 64, 0, 8); // @used_null
  cudaMemcpy(missing, on_host, 8, cudaMemcpyHostToDevice);
}

SCENARIO(null_is_launched) {
  char *missing = nullptr;
  cudaMalloc(&missing, TOO_MUCH); // @launched_null
  store<<<1, 1>>>(missing);
  cudaDeviceSynchronize();
}

SCENARIO(three_failures_and_repeats) {
  char *buffer = allocate<char>(40);
  cudaFree(buffer + 8);
  for (int i = 0; i < 3; i++) cudaMemset(buffer, 0, 41);
  for (int i = 0; i < 1000; i++) idle<<<1, 2048>>>(); // @repeated
}

__attribute__((noinline)) static void fail_at_depth(int depth) {
  static int turn;
  if (depth) fail_at_depth(depth - 1);
  char *wrong = on_host + ++turn;
  switch (depth % 4) {
  case 0:
    cudaFree(wrong);
    break;
  case 1:
    cudaFreeHost(wrong);
    break;
  case 2:
    cudaMemset(wrong, 0, 1);
    break;
  default:
    idle<<<1, 2048>>>();
  }
}

SCENARIO(many_failures) {
  fail_at_depth(3);
  fail_at_depth(3);
  fail_at_depth(3);
  fail_at_depth(3);
}

SCENARIO(broken_capture) {
  cudaStream_t stream = nullptr;
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t executable = nullptr;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaStreamSynchronize(stream); // @breaks_capture
  idle<<<1, 1, 0, stream>>>();
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiateWithFlags(&executable, graph, 0);
  cudaGraphLaunch(executable, stream);
}

// It says when it has a shortage, and keeps that open until its input ends.
SCENARIO(shortage_kept_open) {
  void *memory = nullptr;
  REQUIRE(cudaMalloc(&memory, TOO_MUCH) == cudaErrorMemoryAllocation);
  puts("open");
  fflush(stdout);
  REQUIRE(getchar() == EOF);
}

// It goes on once the file that its argument names has a report in it.
SCENARIO(server) {
  cudaFree(on_host);
  for (int naps = 0; access(program_words[2], F_OK); naps++) {
    REQUIRE(naps < 3000);
    usleep(10000);
  }
  puts("still running");
  CHECK(cudaGetLastError());
}

SCENARIO(no_context) {
  CUdeviceptr buffer = 0;
  OK(cudaFree(nullptr));
  std::thread([&] {
    cuMemAlloc(&buffer, 100); // @no_context
    cuMemAlloc(&buffer, 200);
  }).join();
}

static cudaError_t slow_wrapper() {
  char *scratch = allocate<char>(40);
  cudaError_t status = cudaMemset(scratch, 0, 41);
  usleep(500000);
  cudaFree(scratch);
  return status;
}

SCENARIO(allowed) {
  void *memory = nullptr;
  REQUIRE(CUCHECK_ALLOW(slow_wrapper(), cudaErrorInvalidValue));
  for (int i = 0; i < 100; i++) REQUIRE(CUCHECK_ALLOW(cudaFree(on_host), cudaErrorInvalidValue));
  REQUIRE(CUCHECK_ALLOW(cudaMalloc(&memory, TOO_MUCH), cudaErrorMemoryAllocation));
  exit(3);
}

SCENARIO(allowed_but_swallowed) {
  CUCHECK_ALLOW((cudaFree(on_host), cudaGetLastError(), cudaSuccess), cudaErrorInvalidValue);
}

SCENARIO(checked) {
  CHECK(cudaFree(on_host)); // @checked
}

SCENARIO(checked_later) {
  void *memory = nullptr;
  cudaMalloc(&memory, TOO_MUCH); // @unchecked
  CHECK(idle<<<1, 1>>>());       // @noticed
}

SCENARIO(retried_but_not_cleared) {
  void *memory = nullptr;
  for (volatile size_t size = TOO_MUCH; cudaMalloc(&memory, size);) size = 100;
  CHECK(idle<<<1, 1>>>());
}

SCENARIO(warned) {
  void *memory = nullptr;
  REQUIRE(CUCHECK_WARN(cudaMalloc(&memory, TOO_MUCH)));
}

SCENARIO(handled_shortage_then_own_check) {
  allocate<char>(TOO_MUCH);
  cudaGetLastError();
  CUCHECK_POINTER(allocate<char>(40), 41);
}

__device__ char small_symbol[4];

SCENARIO(same_status_much_later) {
  cudaFree(on_host);
  cudaGetLastError();
  cudaMemset(allocate<char>(40), 0, 40);
  CHECK(cudaMemcpyToSymbol(small_symbol, on_host, 8));
}

SCENARIO(shortage_answered) {
  allocate<char>(TOO_MUCH);
  cudaFree(nullptr);
}
