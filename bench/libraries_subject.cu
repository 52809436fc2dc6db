// What bench/libraries times. It prints the microseconds that each call takes in a stream of them:
// a 32 x 32 cublasSgemm, a cublasSaxpy of 1024 elements, and FFTs of 256 and of 64 x 64 points.
// The argument is the length of each stream.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cublas_v2.h>
#include <cufft.h>
#include <iterator>

static bool failed;

template <class Call> static void print_median(long calls, Call call) {
  using clock = std::chrono::steady_clock;
  double times[7];
  for (double &time : times) {
    clock::time_point start = clock::now();
    for (long i = 0; i < calls; i++)
      failed |= call() != 0;
    failed |= cudaDeviceSynchronize() != cudaSuccess;
    time = std::chrono::duration<double, std::micro>(clock::now() - start).count();
  }
  std::sort(std::begin(times), std::end(times));
  printf("%f ", times[3] / static_cast<double>(calls));
}

template <class T> static T *zeros(size_t count) {
  T *memory = nullptr;
  failed |= cudaMalloc(&memory, count * sizeof(T)) || cudaMemset(memory, 0, count * sizeof(T));
  return memory;
}

int main(int count, char **words) {
  const long calls = count == 2 ? strtol(words[1], nullptr, 10) : 0;
  const float one = 1;
  cublasHandle_t blas = nullptr;
  cufftHandle line = 0;
  cufftHandle square = 0;
  if (calls < 1 || cublasCreate(&blas) || cufftPlan1d(&line, 256, CUFFT_C2C, 1) ||
      cufftPlan2d(&square, 64, 64, CUFFT_C2C))
    return 1;
  float *a = zeros<float>(1024);
  float *b = zeros<float>(1024);
  float *c = zeros<float>(1024);
  cufftComplex *signal = zeros<cufftComplex>(4096);

  print_median(calls, [&] {
    return cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 32, 32, 32, &one, a, 32, b, 32, &one, c, 32);
  });
  print_median(calls, [&] { return cublasSaxpy(blas, 1024, &one, a, 1, c, 1); });
  print_median(calls, [&] { return cufftExecC2C(line, signal, signal, CUFFT_FORWARD); });
  print_median(calls, [&] { return cufftExecC2C(square, signal, signal, CUFFT_FORWARD); });
  puts("");
  return failed;
}
