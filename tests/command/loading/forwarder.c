// A libcuda.so.1 that passes each call on to the driver at the path BEHIND.
#include <dlfcn.h>

#ifndef BEHIND
#define BEHIND "libcuda.so.1.1"
#endif

#define FORWARD(name) \
  int name(void *first, void *second) { \
    int (*behind)(void *, void *) = (int (*)(void *, void *))dlsym(dlopen(BEHIND, RTLD_NOW), #name); \
    return behind(first, second); \
  }

FORWARD(cuInit)
FORWARD(cuMemFree_v2)
FORWARD(cuKernelGetParamInfo)
FORWARD(cuGetProcAddress_v2)
