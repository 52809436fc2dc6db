// A driver that says its NAME when it starts, and refuses every free. With ANONYMOUS, what it hands
// out as cuLaunchKernel has no name. With OLD, it lacks a function that the command needs.
#include <stdio.h>
#include <string.h>

#ifndef NAME
#define NAME "unnamed"
#endif

enum { SUCCESS, INVALID_VALUE };

int cuInit(void) {
  puts(NAME);
  return SUCCESS;
}

int cuMemFree_v2(void) { return INVALID_VALUE; }

#ifndef OLD
int cuKernelGetParamInfo(void) { return INVALID_VALUE; }
#endif

#ifdef ANONYMOUS
static
#endif
    int
    cuLaunchKernel(void) {
  return INVALID_VALUE;
}

int cuGetProcAddress_v2(const char *name, int (**function)(void)) {
  if (!strcmp(name, "cuInit")) *function = cuInit;
  if (!strcmp(name, "cuMemFree")) *function = cuMemFree_v2;
  if (!strcmp(name, "cuLaunchKernel")) *function = cuLaunchKernel;
  return SUCCESS;
}
