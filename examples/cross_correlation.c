// nvcc -I. -arch=native examples/cross_correlation.c kernels/conjugate_multiply.cu -lcufft -lcublas
// Finds how far a noisy copy of a volume was shifted. The cross-correlation of a and b is the
// inverse FFT of conj(FFT(a)) * FFT(b), and peaks at the shift. One CHECK serves the runtime,
// cuFFT, legacy cuBLAS and our kernel.
#include "cucheck.h"
#include "kernels/conjugate_multiply.h"
#include <cublas.h>
#include <cufft.h>

enum { NX = 128, NY = 64, NZ = 32, COUNT = NX * NY * NZ, SHIFT_X = 17, SHIFT_Y = 42, SHIFT_Z = 5 };
static cufftComplex original[NZ][NY][NX], shifted[NZ][NY][NX];

static float noise(void) { return (float)rand() / (float)RAND_MAX - 0.5F; }

static void make_volumes(void) {
  for (int z = 0; z < NZ; z++)
    for (int y = 0; y < NY; y++)
      for (int x = 0; x < NX; x++) {
        original[z][y][x].x = noise();
        shifted[(z + SHIFT_Z) % NZ][(y + SHIFT_Y) % NY][(x + SHIFT_X) % NX].x =
            original[z][y][x].x + 4 * noise();
      }
}

static cufftComplex *spectrum_of(const void *volume, cufftHandle plan) {
  void *spectrum;
  CHECK(cublasAlloc(COUNT, sizeof(cufftComplex), &spectrum));
  CHECK(cublasSetVector(COUNT, sizeof(cufftComplex), volume, 1, spectrum, 1));
  CHECK(cufftExecC2C(plan, spectrum, spectrum, CUFFT_FORWARD));
  return spectrum;
}

int main(void) {
  cufftHandle plan;
  make_volumes();
  CHECK(cublasInit());
  CHECK(cufftPlan3d(&plan, NZ, NY, NX, CUFFT_C2C)); // slowest axis first

  cufftComplex *a = spectrum_of(original, plan), *b = spectrum_of(shifted, plan);
  CHECK(conjugate_multiply(a, a, b, COUNT, NULL));
  SYNC_CHECK(cufftExecC2C(plan, a, a, CUFFT_INVERSE));

  // This call returns an index, counted from 1, so its status has to be fetched.
  int peak = cublasIcamax(COUNT, a, 1) - 1;
  CHECK(cublasGetError());
  printf("shifted by (%d, %d, %d); the peak is at (%d, %d, %d)\n", SHIFT_X, SHIFT_Y, SHIFT_Z,
         peak % NX, peak / NX % NY, peak / NX / NY);

  CHECK(cublasFree(a));
  CHECK(cublasFree(b));
  CHECK(cufftDestroy(plan));
  CHECK(cublasShutdown());
  return peak != (SHIFT_Z * NY + SHIFT_Y) * NX + SHIFT_X;
}
