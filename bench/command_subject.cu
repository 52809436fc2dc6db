// What bench/command times. Prints microseconds for: an empty kernel, a 12 us kernel, and a small
// and a large allocation with its free. The argument scales the repeats; with 0 it only starts,
// launches once and ends.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>

__global__ void empty(const float *, const float *, float *) {}

__global__ void blend(const float *from, float *to, int count) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
    to[i] += from[i];
}

template <class Work> static double median_us(int repeats, Work work) {
  double times[7];
  for (double &time : times) {
    auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < repeats; i++)
      work();
    cudaDeviceSynchronize();
    time = std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
               .count() /
           repeats;
  }
  std::sort(times, times + 7);
  return times[3];
}

static void allocate_and_free(size_t bytes) {
  void *memory = nullptr;
  cudaMalloc(&memory, bytes);
  cudaFree(memory);
}

int main(int, char **words) {
  const int scale = static_cast<int>(strtol(words[1], nullptr, 10)), count = 4000000;
  float *from = nullptr, *to = nullptr;
  cudaMalloc(&from, count * sizeof(float));
  cudaMalloc(&to, count * sizeof(float));
  cudaMemset(from, 0x3c, count * sizeof(float));
  cudaMemset(to, 0x3c, count * sizeof(float));
  empty<<<1, 1>>>(from, from, to);
  allocate_and_free(1);
  void *neighbour =
      nullptr; // keeps the driver from returning its block of small allocations each time
  cudaMalloc(&neighbour, 1);
  if (scale) {
    printf("%f ", median_us(100 * scale, [&] { empty<<<1, 1>>>(from, from, to); }));
    printf("%f ",
           median_us(30 * scale, [&] { blend<<<(count + 255) / 256, 256>>>(from, to, count); }));
    printf("%f ", median_us(5, [] { allocate_and_free(4000); }));
    printf("%f\n", median_us(3, [] { allocate_and_free(256 << 20); }));
  }
  return cudaDeviceSynchronize() || cudaGetLastError();
}
