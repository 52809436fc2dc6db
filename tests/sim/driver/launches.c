// Holds a launch against the limits, and takes a copy of its arguments.
#include "driver.h"

static CUresult check_limits(CUkernel kernel, const CUDA_KERNEL_NODE_PARAMS *launch) {
  const unsigned grid[] = {launch->gridDimX, launch->gridDimY, launch->gridDimZ};
  const unsigned block[] = {launch->blockDimX, launch->blockDimY, launch->blockDimZ};
  for (int axis = 0; axis < 3; axis++) {
    unsigned grid_limit = (unsigned)device_attribute(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X + axis);
    unsigned block_limit = (unsigned)device_attribute(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X + axis);
    if (!grid[axis] || grid[axis] > grid_limit) return CUDA_ERROR_INVALID_VALUE;
    if (!block[axis] || block[axis] > block_limit) return CUDA_ERROR_INVALID_VALUE;
  }
  int threads = (int)(block[0] * block[1] * block[2]);
  if (threads > kernel->thread_bound) return CUDA_ERROR_INVALID_VALUE;
  if (launch->sharedMemBytes > (unsigned)kernel->dynamic_shared) return CUDA_ERROR_INVALID_VALUE;
  if (threads > threads_by_registers(kernel)) return CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES;
  return CUDA_SUCCESS;
}

static const void *packed_arguments(void **extra) {
  for (; extra && extra[0] != CU_LAUNCH_PARAM_END; extra += 2)
    if (extra[0] == CU_LAUNCH_PARAM_BUFFER_POINTER) return extra[1];
  return NULL;
}

// The caller owns the result.
CUresult prepare_launch(const CUDA_KERNEL_NODE_PARAMS *given, work **launch) {
  CUkernel kernel = kernel_of(given->func ? (void *)given->func : (void *)given->kern);
  if (!kernel) return CUDA_ERROR_INVALID_HANDLE;
  TRY(check_limits(kernel, given));
  size_t count = kernel->parameter_count;
  const void *packed = packed_arguments(given->extra);
  if (count && !packed && !given->kernelParams) return CUDA_ERROR_INVALID_VALUE;

  work contents = {.kind = LAUNCH, .launch = *given, .ending = take_chosen_ending()};
  contents.launch.kern = kernel;
  contents.launch.func = kernel->function;
  contents.launch.ctx = current_context();
  contents.launch.kernelParams = NULL;
  contents.launch.extra = NULL;
  if (count)
    contents.payload_size =
        kernel->parameters[count - 1].offset + kernel->parameters[count - 1].size;
  *launch = new_work(contents, packed);
  for (size_t i = 0; given->kernelParams && i < count; i++) {
    parameter each = kernel->parameters[i];
    memcpy((*launch)->payload + each.offset, given->kernelParams[i], each.size);
  }
  return CUDA_SUCCESS;
}
