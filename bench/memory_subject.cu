// The loops that bench/memory times. Each prints its name and the microseconds of one round, from
// its first round to its last. The argument divides the number of rounds.
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <vector>

enum { ELEMENTS = 10000, SMALL_BYTES = 4000, THREADS = 16 };

static int divisor;
static int *numbers;
static cudaStream_t stream;

__global__ void store(int *to) { *to = 1; }

template <class Work> static void time_loop(const char *name, int rounds, Work work) {
  rounds = rounds / divisor + 1;
  auto start = std::chrono::steady_clock::now();
  for (int round = 0; round < rounds; round++)
    work();
  cudaDeviceSynchronize();
  std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
  printf("%s %f\n", name, time.count() / rounds);
}

static void allocate_and_free() {
  void *memory = nullptr;
  cudaMalloc(&memory, SMALL_BYTES);
  cudaFree(memory);
}

static void copy_both_ways() {
  static char on_host[SMALL_BYTES];
  cudaMemcpy(numbers, on_host, sizeof on_host, cudaMemcpyHostToDevice);
  cudaMemcpy(on_host, numbers, sizeof on_host, cudaMemcpyDeviceToHost);
}

static void time_a_kernel(cudaEvent_t start, cudaEvent_t end) {
  float milliseconds = 0;
  cudaEventRecord(start, stream);
  store<<<1, 1, 0, stream>>>(numbers);
  cudaEventRecord(end, stream);
  cudaEventSynchronize(end);
  cudaEventElapsedTime(&milliseconds, start, end);
}

// Otherwise each wait unmaps the pool, and that is all that would be timed.
static void keep_pool_memory() {
  cudaMemPool_t pool = nullptr;
  uint64_t threshold = UINT64_MAX;
  cudaDeviceGetDefaultMemPool(&pool, 0);
  cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold);
}

static void use_pool(cudaStream_t queue) {
  int *scratch = nullptr;
  cudaMallocAsync(&scratch, SMALL_BYTES, queue);
  store<<<1, 1, 0, queue>>>(scratch);
  cudaFreeAsync(scratch, queue);
}

static void run_threads() {
  std::vector<std::thread> threads(THREADS);
  for (std::thread &thread : threads)
    thread = std::thread([] {
      for (int round = 0; round < 50; round++) {
        use_pool(cudaStreamPerThread);
        cudaStreamSynchronize(cudaStreamPerThread);
      }
    });
  for (std::thread &thread : threads)
    thread.join();
}

static void recapture() {
  static cudaGraphExec_t executable;
  cudaGraph_t graph = nullptr;
  cudaGraphExecUpdateResultInfo result;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  for (int node = 0; node < 10; node++)
    store<<<1, 1, 0, stream>>>(numbers + node);
  cudaStreamEndCapture(stream, &graph);
  if (executable)
    cudaGraphExecUpdate(executable, graph, &result);
  else
    cudaGraphInstantiateWithFlags(&executable, graph, 0);
  cudaGraphLaunch(executable, stream);
  cudaGraphDestroy(graph);
}

// Each allocation has a call stack of its own, and so a claim to a guard.
__attribute__((noinline)) static int allocate_from_many_stacks(int depth) {
  void *memory = nullptr;
  if (!depth) return cudaMalloc(&memory, SMALL_BYTES) == cudaSuccess;
  volatile int made = allocate_from_many_stacks(depth - 1);
  made = made + allocate_from_many_stacks(depth - 1);
  return made;
}

static void measure_memory() {
  size_t before = 0;
  size_t after = 0;
  size_t total = 0;
  cudaMemGetInfo(&before, &total);
  allocate_from_many_stacks(10);
  cudaMemGetInfo(&after, &total);
  printf("memory %f\n", 100.0 * static_cast<double>(before - after) / static_cast<double>(total));
}

int main(int count, char **words) try {
  cudaEvent_t start = nullptr;
  cudaEvent_t end = nullptr;
  divisor = count > 1 ? static_cast<int>(strtol(words[1], nullptr, 10)) : 1;
  // This also keeps the driver from returning its block of small allocations in each round.
  if (divisor < 1 || cudaMalloc(&numbers, ELEMENTS * sizeof *numbers)) return 1;
  cudaMemset(numbers, 0, ELEMENTS * sizeof *numbers);
  cudaStreamCreate(&stream);
  keep_pool_memory();
  cudaEventCreate(&start);
  cudaEventCreate(&end);
  auto reduce = [] { return thrust::reduce(thrust::device, numbers, numbers + ELEMENTS); };
  reduce();
  use_pool(stream);

  time_loop("allocate", 20000, allocate_and_free);
  time_loop("reduce", 20000, reduce);
  time_loop("copies", 4000, copy_both_ways);
  time_loop("events", 4000, [=] { time_a_kernel(start, end); });
  time_loop("pool", 10000, [] { use_pool(stream); });
  time_loop("threads", 10, run_threads);
  time_loop("recapture", 1000, recapture);
  measure_memory();
  return cudaDeviceSynchronize() || cudaGetLastError();
} catch (const std::exception &error) {
  fprintf(stderr, "%s\n", error.what());
  return 1;
}
