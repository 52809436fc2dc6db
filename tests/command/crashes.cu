// Programs that crash on the host, with CUDA's help and without it.
#include "scenario.h"

#include <csignal>
#include <sys/mman.h>
#include <unistd.h>

__global__ void fill(int count, int *values) { values[0] = count; }
__device__ int counter;

enum { PAGE = 1 << 16 };

// One page, with none after it.
static char *short_array() {
  void *pages = mmap(nullptr, 2 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(pages, PAGE, PROT_READ | PROT_WRITE);
  return static_cast<char *>(pages);
}

__attribute__((noinline)) static void poke(volatile int *where) {
  *where = 1; // @poke
}

SCENARIO(writes_device_memory) {
  int *buffer = nullptr;
  cudaMalloc(&buffer, 4000); // @allocated
  poke(buffer + 5);
}

SCENARIO(copies_device_memory) {
  volatile size_t size = 4000;
  memcpy(short_array(), allocate<char>(size), size); // @memcpy
}

SCENARIO(writes_device_variable) {
  void *address = nullptr;
  OK(cudaGetSymbolAddress(&address, counter));
  poke(static_cast<int *>(address));
}

SCENARIO(writes_freed_memory) {
  int *buffer = allocate<int>(10);
  cudaFree(buffer); // @freed
  poke(buffer);
}

SCENARIO(short_source) {
  char *buffer = allocate<char>(2 * PAGE);
  cudaMemcpy(buffer, short_array(), 2 * PAGE, cudaMemcpyHostToDevice); // @short_source
}

SCENARIO(short_destination) {
  char *buffer = allocate<char>(2 * PAGE);
  cudaMemcpy(short_array(), buffer, 2 * PAGE, cudaMemcpyDeviceToHost);
}

SCENARIO(result_on_device) {
  int **rows = allocate<int *>(4);
  cudaMalloc(&rows[1], 40); // @result
}

SCENARIO(argument_by_value) {
  int count = 1;
  void *arguments[] = {&count, allocate<int>(1)};
  cudaLaunchKernel(reinterpret_cast<void *>(fill), 1, 1, arguments, 0, nullptr); // @by_value
}

SCENARIO(unrelated) {
  allocate<int>(1);
  poke(reinterpret_cast<int *>(short_array() + PAGE));
}

SCENARIO(calls_null) {
  void (*volatile function)() = nullptr;
  allocate<int>(1);
  function(); // NOLINT(clang-analyzer-core.CallAndMessage)
}

static int recurse(volatile char *outer) {
  volatile char frame[1000] = {*outer};
  return *outer ? 0 : recurse(frame) + frame[1];
}

SCENARIO(overflows_stack) {
  char zero = 0;
  allocate<int>(1);
  exit(recurse(&zero));
}

SCENARIO(raises) {
  allocate<int>(1);
  raise(SIGSEGV);
}

static void leave(int) { _exit(7); }

SCENARIO(handler_before) {
  signal(SIGSEGV, leave);
  poke(allocate<int>(1));
}

SCENARIO(handler_after) {
  int *buffer = allocate<int>(1);
  struct sigaction own = {}, old = {};
  own.sa_handler = leave;
  sigaction(SIGSEGV, &own, &old);
  REQUIRE(old.sa_handler == SIG_DFL && !(old.sa_flags & SA_SIGINFO));
  poke(buffer);
}

SCENARIO(handler_removed) {
  int *buffer = allocate<int>(1);
  signal(SIGSEGV, signal(SIGSEGV, leave));
  poke(buffer);
}
