// Libraries, modules and what the driver knows about their kernels. A library's or a module's
// handle is the address of its cubin.
#include "driver.h"

enum { DEFAULT_REGISTERS = 32, REGISTER_STEP = 8, THREAD_STEP = 128 };

static CUkernel add_kernel(struct CUkern_st contents) {
  CUkernel kernel = new_handle(KERNEL, sizeof *kernel);
  *kernel = contents;
  if (!kernel->registers) kernel->registers = DEFAULT_REGISTERS;
  if (!kernel->thread_bound)
    kernel->thread_bound = device_attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
  kernel->dynamic_shared =
      device_attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK) - kernel->static_shared;
  kernel->function = new_handle(FUNCTION, sizeof *kernel->function);
  kernel->function->kernel = kernel;
  return kernel;
}

// Each parameter is aligned as the largest scalar that its size allows.
CUkernel sim_create_kernel(const char *name, const size_t *sizes) {
  struct CUkern_st contents = {.name = name};
  while (sizes[contents.parameter_count])
    contents.parameter_count++;
  contents.parameters = zeroed((contents.parameter_count + 1) * sizeof(parameter));
  size_t end = 0;
  for (size_t i = 0; sizes[i]; i++) {
    size_t alignment = sizeof(void *);
    while (sizes[i] % alignment)
      alignment /= 2;
    contents.parameters[i] = (parameter){.offset = round_up(end, alignment), .size = sizes[i]};
    end = contents.parameters[i].offset + sizes[i];
  }
  lock_driver();
  CUkernel kernel = add_kernel(contents);
  unlock_driver();
  return kernel;
}

CUkernel kernel_of(const void *handle) {
  if (is_handle(handle, FUNCTION)) return ((CUfunction)handle)->kernel;
  return is_handle(handle, KERNEL) ? (CUkernel)handle : NULL;
}

int threads_by_registers(CUkernel kernel) {
  int each = (int)round_up((size_t)kernel->registers, REGISTER_STEP);
  int threads = device_attribute(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK) / each;
  return threads / THREAD_STEP * THREAD_STEP;
}

int resident_blocks(size_t threads) {
  int most = device_attribute(CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR);
  int fitting = device_attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR) / (int)threads;
  return fitting < most ? fitting : most;
}

CUresult cuLibraryLoadData(CUlibrary *library, const void *image, CUjit_option *jit_options,
                           void **jit_values, unsigned jit_count, CUlibraryOption *options,
                           void **values, unsigned count) {
  ENTER(NEEDS_INIT);
  *library = (CUlibrary)find_cubin(image);
  return *library ? CUDA_SUCCESS : CUDA_ERROR_NO_BINARY_FOR_GPU;
}

CUresult cuLibraryUnload(CUlibrary library) {
  ENTER(NEEDS_INIT);
  return CUDA_SUCCESS;
}

CUresult cuLibraryGetKernel(CUkernel *kernel, CUlibrary library, const char *name) {
  ENTER(NEEDS_INIT);
  struct CUkern_st contents = {0};
  if (!read_kernel(library, name, &contents)) return CUDA_ERROR_NOT_FOUND;
  contents.name = strdup(name);
  *kernel = add_kernel(contents);
  return CUDA_SUCCESS;
}

// Each call makes a new variable, full of zeros. The runtime asks once for each device.
CUresult cuLibraryGetGlobal(CUdeviceptr *address, size_t *size, CUlibrary library,
                            const char *name) {
  ENTER(NEEDS_HEALTH);
  size_t bytes = global_size(library, name);
  if (size) *size = bytes;
  return bytes ? allocate(address, bytes, GLOBAL) : CUDA_ERROR_NOT_FOUND;
}

CUresult cuModuleLoadData(CUmodule *module, const void *image) {
  ENTER(NEEDS_HEALTH);
  *module = (CUmodule)find_cubin(image);
  return *module ? CUDA_SUCCESS : CUDA_ERROR_NO_BINARY_FOR_GPU;
}

CUresult cuModuleUnload(CUmodule module) { return cuLibraryUnload((CUlibrary)module); }

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
  CUkernel kernel;
  TRY(cuLibraryGetKernel(&kernel, (CUlibrary)module, name));
  return cuKernelGetFunction(function, kernel);
}

CUresult cuKernelGetFunction(CUfunction *function, CUkernel kernel) {
  ENTER(NEEDS_HEALTH);
  if (!is_handle(kernel, KERNEL)) return CUDA_ERROR_INVALID_HANDLE;
  *function = kernel->function;
  return CUDA_SUCCESS;
}

CUresult cuKernelGetName(const char **name, CUkernel kernel) {
  ENTER(NEEDS_INIT);
  if (!is_handle(kernel, KERNEL)) return CUDA_ERROR_INVALID_HANDLE;
  *name = kernel->name;
  return CUDA_SUCCESS;
}

CUresult cuFuncGetName(const char **name, CUfunction function) {
  ENTER(NEEDS_INIT);
  if (!is_handle(function, FUNCTION)) return CUDA_ERROR_INVALID_HANDLE;
  *name = function->kernel->name;
  return CUDA_SUCCESS;
}

static CUresult get_parameter(CUkernel kernel, size_t index, size_t *offset, size_t *size) {
  if (index >= kernel->parameter_count) return CUDA_ERROR_INVALID_VALUE;
  if (offset) *offset = kernel->parameters[index].offset;
  if (size) *size = kernel->parameters[index].size;
  return CUDA_SUCCESS;
}

CUresult cuKernelGetParamInfo(CUkernel kernel, size_t index, size_t *offset, size_t *size) {
  ENTER(current_context() ? NEEDS_HEALTH : NEEDS_INIT);
  if (!is_handle(kernel, KERNEL)) return CUDA_ERROR_INVALID_HANDLE;
  return get_parameter(kernel, index, offset, size);
}

CUresult cuFuncGetParamInfo(CUfunction function, size_t index, size_t *offset, size_t *size) {
  ENTER(NEEDS_HEALTH);
  if (!is_handle(function, FUNCTION)) return CUDA_ERROR_INVALID_HANDLE;
  return get_parameter(function->kernel, index, offset, size);
}

static int attribute_of(CUkernel kernel, CUfunction_attribute attribute) {
  int by_registers = threads_by_registers(kernel);
  switch (attribute) {
  case CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK:
    return by_registers < kernel->thread_bound ? by_registers : kernel->thread_bound;
  case CU_FUNC_ATTRIBUTE_NUM_REGS:
    return kernel->registers;
  case CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES:
    return kernel->static_shared;
  case CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES:
    return kernel->dynamic_shared;
  case CU_FUNC_ATTRIBUTE_PTX_VERSION:
  case CU_FUNC_ATTRIBUTE_BINARY_VERSION:
    return 10 * device_attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
  default:
    return 0;
  }
}

CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function) {
  ENTER(NEEDS_HEALTH);
  if (!is_handle(function, FUNCTION)) return CUDA_ERROR_INVALID_HANDLE;
  if (attribute >= CU_FUNC_ATTRIBUTE_MAX) return CUDA_ERROR_INVALID_VALUE;
  *value = attribute_of(function->kernel, attribute);
  return CUDA_SUCCESS;
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
  ENTER(NEEDS_HEALTH);
  if (!is_handle(function, FUNCTION)) return CUDA_ERROR_INVALID_HANDLE;
  if (attribute != CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES) return CUDA_SUCCESS;
  int most = device_attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
  if (value < 0 || value > most - function->kernel->static_shared) return CUDA_ERROR_INVALID_VALUE;
  function->kernel->dynamic_shared = value;
  return CUDA_SUCCESS;
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction function, int threads,
                                                     size_t shared) {
  ENTER(NEEDS_HEALTH);
  if (!kernel_of(function)) return CUDA_ERROR_INVALID_HANDLE;
  if (threads <= 0) return CUDA_ERROR_INVALID_VALUE;
  *blocks = resident_blocks((size_t)threads);
  return CUDA_SUCCESS;
}
