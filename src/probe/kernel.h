// Finds a kernel's name and which of its parameters are pointers.
#pragma once
#include "src/model/status.h"
#include "src/probe/driver.h"

#if CUDART_VERSION >= 12040
// The signature stays empty if the driver is too old to give the name.
CUCHECK__COLD void cucheck__probe_signature(const cucheck__launch_call *call,
                                            cucheck__signature *signature) {
  int driver_version = 0;
  const char *symbol = NULL;
  cudaDriverGetVersion(&driver_version);
  if (driver_version < 12040 || !call->file->demangle) return;
  if (cudaFuncGetName(&symbol, call->kernel) || !symbol) return;

  // The demangler would take a short C name, such as "f", for a type.
  symbol = cucheck__skip_static_prefix(symbol);
  int is_mangled = cucheck__starts_with(symbol, "_Z");
  char *demangled = is_mangled ? call->file->demangle(symbol, NULL, NULL, NULL) : NULL;
  cucheck__parse_signature(demangled ? demangled : symbol, signature);
  free(demangled);
}

// A misread signature must never lead past the end of the arguments. After a fault CUDA no longer
// answers, and the signature is trusted. The runtime's own query would clear the last error.
CUCHECK__COLD int cucheck__has_pointer_size(const cucheck__launch_call *call, int position) {
  int(CUDARTAPI * get_parameter)(const void *, size_t, size_t *, size_t *);
  cucheck__find_in_driver(call->is_handle ? "cuKernelGetParamInfo" : "cuFuncGetParamInfo",
                          &get_parameter);
  if (!get_parameter) return 0;
  cudaFunction_t function = NULL;
  int status = call->is_handle ? 0 : (int)cudaGetFuncBySymbol(&function, call->kernel);
  const void *kernel = call->is_handle ? call->kernel : function;
  size_t offset = 0;
  size_t size = 0;
  if (!status) status = get_parameter(kernel, (size_t)position, &offset, &size);
  return status ? cucheck__is_sticky(status) : size == sizeof(void *);
}
#else
#define cucheck__probe_signature(call, signature) (void)0
#define cucheck__has_pointer_size(call, position) 0
#endif

CUCHECK__COLD void cucheck__probe_kernel(const cucheck__launch_call *call,
                                         cucheck__kernel *kernel) {
  cucheck__signature signature;
  memset(&signature, 0, sizeof signature);
  cudaError_t last_error = cudaPeekAtLastError();
  cucheck__probe_signature(call, &signature);
  cucheck__copy(kernel->name, sizeof kernel->name, signature.name);
  kernel->parameter_count = call->is_pointer ? call->parameter_count : signature.parameter_count;

  for (int i = 0; i < kernel->parameter_count && i < CUCHECK__MOST_PARAMETERS; i++) {
    const cucheck__parameter *parameter = &signature.parameters[i];
    int is_pointer = call->is_pointer ? call->is_pointer[i]
                                      : parameter->is_pointer && cucheck__has_pointer_size(call, i);
    if (!is_pointer || kernel->pointer_count == CUCHECK__MOST_POINTERS) continue;
    int index = kernel->pointer_count++;
    kernel->positions[index] = i;
    cucheck__copy(kernel->types[index], sizeof kernel->types[index], parameter->type);
  }
  if (!last_error) cudaGetLastError(); // any error since then is this probe's own
}
