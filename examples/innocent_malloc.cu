// nvcc -I. -arch=native examples/innocent_malloc.cu -lcufft -o innocent_malloc
// cudaMalloc fails, but only after an FFT. It is innocent: a buffer was freed early to save memory,
// a kernel was given the NULL, and cudaMalloc is the first call to hear of the fault. The report
// points back to that launch.
#include "cucheck.h"
#include "story.h"
#include <cufft.h>
#include <unistd.h>

constexpr int POINTS = 256;

__global__ void prepare(cufftComplex *signal, float *gain) {
  signal[threadIdx.x] = {threadIdx.x ? 0.0F : 1.0F,
                         0}; // an impulse, whose spectrum is 1 everywhere
  gain[threadIdx.x] = threadIdx.x;
}

__global__ void scale_spectrum(cufftComplex *spectrum, const float *gain) {
  spectrum[threadIdx.x].x *= gain[threadIdx.x];
  spectrum[threadIdx.x].y *= gain[threadIdx.x];
}

int main(int argc, char **argv) {
  bool fixed = is_fixed(argc, argv);
  cufftComplex *signal, *next, last;
  float *gain;
  cufftHandle plan;
  CHECK(cudaMalloc(&signal, POINTS * sizeof *signal));
  CHECK(cudaMalloc(&gain, POINTS * sizeof *gain));
  CHECK(cufftPlan1d(&plan, POINTS, CUFFT_C2C, 1));
  prepare<<<1, POINTS>>>(signal, gain);
  CHECK(cudaDeviceSynchronize());

  if (!fixed) { // the mistake: gain is still needed
    CHECK(cudaFree(gain));
    gain = nullptr;
  }
  CHECK(cufftExecC2C(plan, signal, signal, CUFFT_FORWARD));
  scale_spectrum<<<1, POINTS>>>(signal, gain);

  usleep(300000); // stands for other work on the host, during which the kernel runs
  CHECK(cudaMalloc(&next, 1 << 24));

  CHECK(cudaMemcpy(&last, signal + POINTS - 1, sizeof last, cudaMemcpyDeviceToHost));
  printf("bin %d of the scaled spectrum is %g\n", POINTS - 1, last.x);
  CHECK(cufftDestroy(plan));
  CHECK(cudaFree(next));
  CHECK(cudaFree(gain));
  CHECK(cudaFree(signal));
}
