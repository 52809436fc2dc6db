// Opens libraries as Python does. It is linked against none of NVIDIA's.
//
// usage: loader absent | call (MODULE FUNCTION)... | look-up LIBRARY
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

extern int cublasSgemm_v2(void) __attribute__((weak));
extern int cufftPlan1d(void) __attribute__((weak));

static int find_absent(void) {
  void *everything = dlopen(NULL, RTLD_NOW);
  return cublasSgemm_v2 || cufftPlan1d || dlsym(RTLD_DEFAULT, "cublasSgemm") || dlsym(everything, "cufftExecC2C") ||
         !dlerror();
}

static int call_modules(char **words) {
  for (; words[0] && words[1]; words += 2) {
    void *module = dlopen(words[0], RTLD_NOW | RTLD_LOCAL);
    void (*function)(void) = module ? dlsym(module, words[1]) : NULL;
    if (!function) return puts(dlerror());
    function();
    dlclose(module);
  }
  return 0;
}

static int call_looked_up(const char *path) {
  typedef void gemm(char, char, int, int, int, float, void *, int, void *, int, float, void *, int);
  void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  gemm *multiply = library ? dlsym(library, "cublasSgemm") : NULL;
  if (!multiply || dlerror() || dlsym(library, "cublasZtrsm") || !dlerror()) return 2;
  multiply('n', 'n', 4, 4, 4, 1, NULL, 3, NULL, 4, 0, NULL, 4); // @looked_up
  return 0;
}

int main(int count, char **words) {
  if (count == 2) return find_absent();
  if (count > 2 && !strcmp(words[1], "call")) return call_modules(words + 2);
  return count > 2 ? call_looked_up(words[2]) : 2;
}
