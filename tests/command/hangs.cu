// Programs to interrupt. Each prints a line as its work begins.
#include "scenario.h"

#include <csignal>
#include <thread>
#include <unistd.h>

// It gives up in the end, so that a failing test does not keep the GPU.
__global__ void spin(volatile int *released) {
  for (long long end = clock64() + 60000000000; !*released && clock64() < end;) continue; // @spin
}

__global__ void split(volatile int *released) {
  long long end = clock64() + 60000000000;
  if (threadIdx.x == 0)
    while (!*released && clock64() < end) continue; // @leader
  __syncthreads();                                  // @barrier
  released[1] = 1;
}

__global__ void quick() {}
__global__ void stray(int *nowhere) { nowhere[blockIdx.x * blockDim.x + threadIdx.x] = 1; }

static int *flag;

static void announce() {
  puts("ready");
  fflush(stdout);
}

static void start(void (*kernel)(volatile int *), cudaStream_t stream = nullptr) {
  OK(cudaMallocHost(&flag, 2 * sizeof *flag));
  *flag = 0;
  quick<<<1, 1, 0, stream>>>();
  OK(cudaStreamSynchronize(stream));
  announce();
  kernel<<<1, 64, 0, stream>>>(flag); // @launch
}

SCENARIO(waits) {
  start(spin);
  quick<<<1, 1>>>();
  cudaDeviceSynchronize();
  puts("went on");
}

SCENARIO(waits_in_free) {
  int *buffer = allocate<int>(1);
  start(split);
  cudaFree(buffer);
  puts("went on");
}

SCENARIO(waits_for_room_to_launch) {
  start(spin);
  for (int i = 0; i < 100000; i++) quick<<<1, 1>>>();
  puts("went on");
}

SCENARIO(waits_in_another_thread) {
  start(spin);
  std::thread([] {
    cudaDeviceSynchronize();
    puts("went on");
    fflush(stdout);
  }).join();
}

static volatile sig_atomic_t interrupted;

SCENARIO(saves_a_checkpoint) {
  start(spin);
  REQUIRE(signal(SIGINT, [](int) { interrupted = 1; }) == SIG_DFL);
  while (!interrupted) usleep(1000);
  sleep(1);
  REQUIRE(cudaStreamQuery(nullptr) == cudaErrorNotReady);
  *flag = 1;
  puts("saved");
}

SCENARIO(never_heeds) {
  signal(SIGTERM, [](int) { interrupted = 1; });
  start(spin);
  cudaDeviceSynchronize();
  puts("went on");
}

SCENARIO(keeps_busy) {
  OK(cudaFree(nullptr));
  void *too_much = nullptr;
  REQUIRE(cudaMalloc(&too_much, 1ULL << 46) == cudaErrorMemoryAllocation);
  cudaGetLastError();
  announce();
  for (;;) {
    quick<<<1, 1>>>();
    OK(cudaDeviceSynchronize());
    usleep(1000);
  }
}

SCENARIO(finishes) {
  quick<<<1, 1>>>();
  OK(cudaDeviceSynchronize());
}

// The driver takes seconds to gather the dump of so many threads.
SCENARIO(fills_the_gpu_with_faults) {
  signal(SIGINT, [](int) { interrupted = 1; });
  quick<<<1, 1>>>();
  OK(cudaDeviceSynchronize());
  announce();
  stray<<<20000, 256>>>(nullptr);
  while (!interrupted) usleep(1000);
}

SCENARIO(faults_unnoticed) {
  stray<<<1, 1>>>(nullptr);
  announce();
  pause();
}
