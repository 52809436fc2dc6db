// All that is inferred from the source text of a check, such as "CHECK(cudaFree(p))". It adds to
// reports. The one error that it lets pass is that of a listed clean-up call after CUDA has shut
// down.
#pragma once
#include "src/base/text.h"

// The first two questions are answered by the compiler, and choose what a check compiles to. They
// look at the call with its macros expanded.

// The calls that tell something about launches when they pass.
typedef enum {
  CUCHECK__ORDINARY_CALL,
  CUCHECK__QUEUES_KERNELS,
  CUCHECK__READS_LAST_ERROR,
  CUCHECK__WAITS_FOR_DEVICE
} cucheck__role;

#ifdef __GNUC__
#define CUCHECK__BEGINS(literal, start) \
  (__builtin_strncmp(__extension__ literal, start, sizeof start - 1) == 0)
#else
#define CUCHECK__BEGINS(literal, start) (strncmp(literal, start, sizeof start - 1) == 0)
#endif

// This is a macro so that it is a constant even without optimisation. At most one term is not 0.
// The names of launches are left open, since per-thread streams give them a suffix.
// clang-format off
#define CUCHECK__ROLE_OF(call) CUCHECK__CAST(cucheck__role, \
  CUCHECK__BEGINS(call, "cudaDeviceSynchronize(") * CUCHECK__WAITS_FOR_DEVICE + \
  CUCHECK__BEGINS(call, "cudaGetLastError(") * CUCHECK__READS_LAST_ERROR + \
  CUCHECK__BEGINS(call, "cudaPeekAtLastError(") * CUCHECK__READS_LAST_ERROR + \
  CUCHECK__BEGINS(call, "cudaGraphLaunch") * CUCHECK__QUEUES_KERNELS + \
  CUCHECK__BEGINS(call, "cudaLaunchKernel") * CUCHECK__QUEUES_KERNELS + \
  CUCHECK__BEGINS(call, "cudaLaunchCooperativeKernel") * CUCHECK__QUEUES_KERNELS)
// clang-format on

// True of every name in CUCHECK__CLEAN_UPS, and of a variable, which may hold the status of one.
// Where it is false, a failed check never returns.
CUCHECK__INLINE int cucheck__may_be_clean_up(const char *call) {
  return cucheck__contains(call, "Free") || cucheck__contains(call, "Destroy") ||
         cucheck__contains(call, "Synchronize") || cucheck__contains(call, "Release") ||
         cucheck__contains(call, "Reset") || cucheck__contains(call, "Shutdown") ||
         cucheck__contains(call, "Close") || cucheck__contains(call, "Un") ||
         cucheck__contains(call, "etDevice") || !cucheck__contains(call, "(");
}

// The rest runs when a report is made.

// Returns the closing quote of the literal that opens at `at`, or the end of the text.
CUCHECK__COLD const char *cucheck__literal_end(const char *at) {
  char quote = *at++;
  for (; *at && *at != quote; at++)
    if (*at == '\\' && at[1]) at++;
  return at;
}

// Returns 1 if `at` may open template arguments, -1 if it may close them, and otherwise 0.
CUCHECK__COLD int cucheck__angle(const char *at) {
  if (*at == '<') return at[-1] != '<' && at[1] != '<' && at[1] != '=';
  return *at == '>' && at[-1] != '-' ? -1 : 0;
}

// Returns the comma or bracket that ends the argument at `at`, or the end of the text. Text cannot
// tell `a < b` from a template's bracket, so the caller says which to assume.
CUCHECK__COLD const char *cucheck__argument_end(const char *at, int has_templates) {
  int depth = 0;
  int angles = 0;
  for (; *at; at++) {
    int follows_digit = at[-1] >= '0' && at[-1] <= '9';
    if (*at == '"' || (*at == '\'' && !follows_digit)) at = cucheck__literal_end(at);
    if (!*at) break;
    if (depth == 0 && (*at == ')' || (*at == ',' && !angles))) break;
    if (strchr("([{", *at)) depth++;
    if (strchr(")]}", *at)) depth--;
    if (has_templates && depth == 0 && angles + cucheck__angle(at) >= 0)
      angles += cucheck__angle(at);
  }
  return at;
}

// Copies argument `index` of the first call in `text`, if that call has `count` arguments.
CUCHECK__COLD cucheck__words cucheck__split(const char *text, int index, int count,
                                            int has_templates) {
  cucheck__words found = {{0}};
  const char *end = strchr(text, '(');
  int seen = 0;
  while (end && (seen == 0 || *end == ',')) {
    const char *start = end + 1 + strspn(end + 1, " ");
    end = cucheck__argument_end(start, has_templates);
    if (seen++ == index) CUCHECK__APPEND(found.text, "%.*s", (int)(end - start), start);
  }
  if (!end || *end != ')' || seen != count) found.text[0] = 0;
  return found;
}

// The source text of one of `count` arguments. It is empty if a macro hides some of them.
CUCHECK__COLD cucheck__words cucheck__argument_text(const char *text, int index, int count) {
  cucheck__words found = cucheck__split(text, index, count, 0);
  return *found.text ? found : cucheck__split(text, index, count, 1);
}

// Skips what may stand before the called function: "(e = ::f(p))" gives "f(p))".
CUCHECK__COLD const char *cucheck__skip_to_call(const char *at) {
  at += strspn(at, "(, ");
  const char *after_name = at + strcspn(at, "=(<");
  if (*after_name == '=') at = after_name;
  return at + strspn(at, "(=: ");
}

// The text of a whole check, from the called function onwards.
CUCHECK__COLD const char *cucheck__call_text(const char *check) {
  const char *at = check + strcspn(check, "(");
  if (cucheck__starts_with(check, "CUCHECK_SYNC_STREAM(")) at = cucheck__argument_end(at + 1, 0);
  return cucheck__skip_to_call(at);
}

// The name of the function that `call` begins with, without the suffixes that CUDA's macros add. It
// is empty if that is not a plain name.
CUCHECK__COLD cucheck__words cucheck__function_name(const char *call) {
  static const char *const suffixes[] = {"_ptds", "_ptsz", "_v2"};
  const char *letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
  size_t length = strspn(call, letters);
  char next = call[length + strspn(call + length, " ")];
  for (int i = 0; i < CUCHECK__COUNT(suffixes); i++) {
    size_t suffix = strlen(suffixes[i]);
    if (length > suffix && cucheck__starts_with(call + length - suffix, suffixes[i]))
      length -= suffix;
  }
  cucheck__words name = {{0}};
  if (next == '(' || next == '<') CUCHECK__APPEND(name.text, "%.*s", (int)length, call);
  return name;
}

CUCHECK__COLD cucheck__words cucheck__callee(const char *check) {
  return cucheck__function_name(cucheck__call_text(check));
}

// `names` has a space between each name and the next.
CUCHECK__COLD int cucheck__is_one_of(const char *name, const char *names) {
  size_t length = strlen(name);
  while (*names) {
    size_t listed = strcspn(names, " ");
    if (listed == length && strncmp(names, name, length) == 0) return 1;
    names += listed + strspn(names + listed, " ");
  }
  return 0;
}

// Whether the name is formed as a library's are, such as "cublas" and then a capital.
CUCHECK__COLD int cucheck__is_function_of(const char *name, const char *prefix) {
  if (!cucheck__starts_with(name, prefix)) return 0;
  char next = name[strlen(prefix)];
  return next >= 'A' && next <= 'Z';
}

CUCHECK__COLD int cucheck__is_checkpoint(const char *check) {
  return strcmp(check, "SYNC_CHECK()") == 0 || strcmp(check, "CUCHECK_SYNC()") == 0;
}

CUCHECK__COLD int cucheck__is_variable(const char *check) {
  return !strchr(cucheck__call_text(check), '(');
}

CUCHECK__COLD int cucheck__is_launch_macro(const char *text) {
  return cucheck__starts_with(text, "CUCHECK_LAUNCH(") ||
         cucheck__starts_with(text, "CUCHECK_WARN_LAUNCH(");
}

// Some editors write a launch as `<< <`, which nvcc accepts.
CUCHECK__COLD int cucheck__is_launch(const char *check) {
  return cucheck__contains(check, "<<<") || cucheck__contains(check, "<< <") ||
         cucheck__is_launch_macro(check) || cucheck__is_launch_macro(cucheck__call_text(check));
}

// The source text of one of a kernel's `count` arguments. It is empty if the check does not show
// it.
CUCHECK__COLD cucheck__words cucheck__kernel_argument_text(const char *check, int index,
                                                           int count) {
  enum { BEFORE_ARGUMENTS = 5 }; // kernel, grid, block, shared, stream
  if (cucheck__is_launch_macro(check))
    return cucheck__argument_text(check, BEFORE_ARGUMENTS + index, BEFORE_ARGUMENTS + count);
  const char *shape = strstr(check, "<<<");
  const char *arguments = shape ? strstr(shape, ">>>(") : NULL;
  return cucheck__argument_text(arguments ? arguments : "", index, count);
}

CUCHECK__COLD int cucheck__reads_last_error(const char *name) {
  return cucheck__is_one_of(name, "cudaGetLastError cudaPeekAtLastError");
}

// cudaGraphLaunch is not among them, since a graph may run and fault before that call returns.
CUCHECK__COLD int cucheck__only_queues_kernels(const char *name) {
  return cucheck__is_one_of(name, "cudaLaunchKernel cudaLaunchKernelEx "
                                  "cudaLaunchCooperativeKernel cuLaunchKernel");
}

CUCHECK__COLD int cucheck__begins_capture(const char *name) {
  return cucheck__is_one_of(name, "cudaStreamBeginCapture cudaStreamBeginCaptureToGraph");
}

CUCHECK__COLD int cucheck__ends_capture(const char *name) {
  return cucheck__is_one_of(name, "cudaStreamEndCapture");
}

CUCHECK__COLD int cucheck__starts_cublas(const char *name) {
  return cucheck__is_one_of(name, "cublasCreate cublasLtCreate cublasInit");
}

CUCHECK__COLD int cucheck__allocates_on_host(const char *name) {
  return cucheck__is_one_of(name, "cudaMallocHost cudaHostAlloc cudaHostRegister cuMemAllocHost "
                                  "cuMemAllocHost_v2 cuMemHostAlloc cuMemHostRegister "
                                  "cuMemHostRegister_v2");
}

CUCHECK__COLD int cucheck__takes_symbol(const char *name) {
  return cucheck__is_one_of(name, "cudaMemcpyToSymbol cudaMemcpyToSymbolAsync cudaMemcpyFromSymbol "
                                  "cudaMemcpyFromSymbolAsync cudaGetSymbolAddress "
                                  "cudaGetSymbolSize");
}

// The calls that only give things back, and the waits and choices of device that go with them.
#define CUCHECK__CLEAN_UPS \
  "cudaFree cudaFreeAsync cudaFreeHost cudaFreeArray cudaFreeMipmappedArray cudaHostUnregister " \
  "cudaStreamDestroy cudaEventDestroy cudaGraphDestroy cudaGraphExecDestroy cudaMemPoolDestroy " \
  "cudaDestroyTextureObject cudaDestroySurfaceObject cudaDestroyExternalMemory " \
  "cudaDestroyExternalSemaphore cudaGraphicsUnregisterResource cudaGraphicsUnmapResources " \
  "cudaIpcCloseMemHandle cudaLibraryUnload cudaUserObjectRelease cudaDeviceReset cudaSetDevice " \
  "cudaGetDevice cudaDeviceSynchronize cudaStreamSynchronize cudaEventSynchronize cuMemFree " \
  "cuMemFreeAsync cuMemFreeHost cuMemHostUnregister cuMemUnmap cuMemRelease cuMemAddressFree " \
  "cuMemPoolDestroy cuArrayDestroy cuTexObjectDestroy cuSurfObjectDestroy cuStreamDestroy " \
  "cuEventDestroy cuGraphDestroy cuGraphExecDestroy cuModuleUnload cuLibraryUnload cuCtxDestroy " \
  "cuDevicePrimaryCtxRelease cuIpcCloseMemHandle cuCtxSynchronize cuStreamSynchronize " \
  "cufftDestroy cublasDestroy cublasLtDestroy cublasFree cublasShutdown " \
  "curandDestroyGenerator cusparseDestroy cusolverDnDestroy cusolverSpDestroy cudnnDestroy " \
  "ncclCommDestroy"

CUCHECK__COLD int cucheck__is_clean_up(const char *name) {
  return cucheck__is_one_of(name, CUCHECK__CLEAN_UPS);
}

// Whether the call cannot have run a kernel to its end, and so cannot return a fault of its own.
CUCHECK__COLD int cucheck__runs_no_kernel(const char *name) {
  const char *others =
      "cudaMalloc cudaMallocAsync cudaMallocManaged cudaMallocPitch cudaMalloc3D cudaMallocArray "
      "cudaMemcpy cudaMemcpyAsync cudaMemcpy2D cudaMemcpy2DAsync cudaMemcpy3D cudaMemcpyPeer "
      "cudaMemset cudaMemsetAsync cudaMemset2D cudaMemGetInfo cudaMemPrefetchAsync "
      "cudaStreamCreate cudaStreamCreateWithFlags cudaStreamQuery cudaStreamWaitEvent "
      "cudaEventCreate cudaEventCreateWithFlags cudaEventRecord cudaEventQuery "
      "cudaEventElapsedTime cudaFuncSetAttribute cudaGraphInstantiate cuMemAlloc cuMemcpyHtoD "
      "cuMemcpyDtoH cuEventSynchronize cufftPlan1d cufftPlan2d cufftPlan3d cufftPlanMany "
      "cublasAlloc";
  return cucheck__is_one_of(name, others) || cucheck__is_clean_up(name) ||
         cucheck__allocates_on_host(name) || cucheck__takes_symbol(name) ||
         cucheck__starts_cublas(name);
}
