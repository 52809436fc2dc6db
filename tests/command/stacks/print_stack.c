// Stands in for the runtime and for a static cuFFT, which have no debug information. The first call
// that would reach the driver prints the offsets of the program's frames, and ends the program.
#include <execinfo.h>
#include <stdio.h>
#include <stdlib.h>

extern const char __executable_start[], etext[];

static void print_stack(void) {
  void *returns[40];
  int depth = backtrace(returns, 40);
  for (int i = 1; i < depth; i++) {
    const char *call = (const char *)returns[i] - 1;
    if (__executable_start <= call && call < etext) printf("%tx\n", call - __executable_start);
  }
  exit(0);
}

int __cudaPushCallConfiguration(void) { return 0; }
int __cudaPopCallConfiguration(void) { return 0; }
int __cudaGetKernel(void) { return 0; }
void __cudaLaunchKernel(void) { print_stack(); }
void cudaLaunchKernel(void) { print_stack(); }
void cudaFree(void) { print_stack(); }

static void private_part_of_cufft(void) { cudaLaunchKernel(); }
void cufftCreate(void) {}
void cufftExecC2C(void) { private_part_of_cufft(); }

// This is the program's own, since nothing here defines cublasCreate_v2.
void cublasHelper(void) { print_stack(); }
