// nvcc -I. -arch=native examples/second_gpu.c kernels/conjugate_multiply.cu -o second_gpu
// A conjugate multiply of two volumes works on one GPU and fails on the other. One volume was
// allocated before cudaSetDevice, so it lives on device 0. The report names the argument and says
// where its memory is.
#include "cucheck.h"
#include "kernels/conjugate_multiply.h"
#include "story.h"

enum { COUNT = 109 * 216 * 116 };
static cuFloatComplex host[COUNT];

static cuFloatComplex *volume_of(float real, float imaginary) {
  void *volume;
  for (int i = 0; i < COUNT; i++)
    host[i] = make_cuFloatComplex(real, imaginary);
  CHECK(cudaMalloc(&volume, sizeof host));
  CHECK(cudaMemcpy(volume, host, sizeof host, cudaMemcpyHostToDevice));
  return volume;
}

// With one GPU, other memory that it cannot reach has to play the part.
static cuFloatComplex *substitute_for(cuFloatComplex *volume) {
  int reaches_host;
  CHECK(cudaDeviceGetAttribute(&reaches_host, cudaDevAttrPageableMemoryAccess, 0));
  printf("There is one GPU, so %s memory stands in for another GPU's.\n",
         reaches_host ? "freed" : "host");
  fflush(stdout);
  CHECK(cudaFree(volume));
  return reaches_host ? volume : host;
}

int main(int argc, char **argv) {
  bool fixed = is_fixed(argc, argv);
  int devices;
  CHECK(cudaGetDeviceCount(&devices));
  int device = devices > 1 ? 1 : 0;

  if (fixed) CHECK(cudaSetDevice(device)); // the fix: choose the device before the first allocation
  cuFloatComplex *b = volume_of(3, 4);
  CHECK(cudaSetDevice(device));
  cuFloatComplex *a = volume_of(1, 2);
  if (!fixed && devices == 1) b = substitute_for(b);

  if (conjugate_multiply(a, a, b, COUNT, NULL)) return 1; // it has made its own report

  CHECK(cudaMemcpy(host, a, sizeof host, cudaMemcpyDeviceToHost));
  printf("on device %d, conj(1+2i) * (3+4i) = %g%+gi\n", device, host[COUNT - 1].x,
         host[COUNT - 1].y);
  CHECK(cudaFree(a));
  CHECK(cudaFree(b));
}
