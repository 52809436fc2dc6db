// What bench/command times. The argument is one of these:
//   0       It only starts, launches once and ends.
//   SCALE   It prints microseconds for an empty kernel, a 12 us kernel, that kernel with a wait,
//   and
//           a small and a large allocation with its free. The number scales the repeats.
//   fault   It makes 70000 launches with a large argument, and the last of them faults.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>

__global__ void empty(const float *, const float *, float *) {}

__global__ void blend(const float *from, float *to, int count) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
    to[i] += from[i];
}

struct model {
  float *fields[64];
};

__global__ void advance(model state) { *state.fields[0] += 1; }

template <class Work> static void print_median(int repeats, Work work) {
  enum { ROUNDS = 5 };
  double microseconds[ROUNDS];
  for (double &time : microseconds) {
    auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < repeats; i++)
      work();
    cudaDeviceSynchronize();
    std::chrono::duration<double, std::micro> elapsed = std::chrono::steady_clock::now() - start;
    time = elapsed.count() / repeats;
  }
  std::sort(microseconds, microseconds + ROUNDS);
  printf("%f ", microseconds[ROUNDS / 2]);
}

static void allocate_and_free(size_t bytes) {
  void *memory = nullptr;
  cudaMalloc(&memory, bytes);
  cudaFree(memory);
}

static void fault_after_a_long_run(float *buffer) {
  model state;
  for (float *&field : state.fields)
    field = buffer;
  for (int i = 0; i < 70000; i++)
    advance<<<1, 1>>>(state);
  state.fields[0] = nullptr;
  advance<<<1, 1>>>(state);
}

static void print_times(int scale, const float *from, float *to, int count) {
  auto launch_blend = [=] { blend<<<(count + 255) / 256, 256>>>(from, to, count); };
  void *neighbour = nullptr; // It keeps the driver's block of small allocations in use.
  cudaMalloc(&neighbour, 1);
  print_median(100 * scale, [=] { empty<<<1, 1>>>(from, from, to); });
  print_median(30 * scale, launch_blend);
  print_median(30 * scale, [=] {
    launch_blend();
    cudaDeviceSynchronize();
  });
  print_median(5, [] { allocate_and_free(4000); });
  print_median(3, [] { allocate_and_free(256 << 20); });
  puts("");
}

int main(int, char **words) {
  const int scale = static_cast<int>(strtol(words[1], nullptr, 10));
  const int count = 4000000;
  float *from = nullptr;
  float *to = nullptr;
  cudaMalloc(&from, count * sizeof(float));
  cudaMalloc(&to, count * sizeof(float));
  cudaMemset(from, 0x3c, count * sizeof(float));
  cudaMemset(to, 0x3c, count * sizeof(float));
  empty<<<1, 1>>>(from, from, to);
  if (!strcmp(words[1], "fault")) fault_after_a_long_run(to);
  if (scale) print_times(scale, from, to, count);
  return cudaDeviceSynchronize() || cudaGetLastError();
}
