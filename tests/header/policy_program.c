// `policy_program NAME` checks and stops in one way, on the simulated CUDA.
#include "cucheck.h"
#include "tests/sim/sim.h"

#include <cublas.h>
#include <nvrtc.h>
#include <setjmp.h>

// These take the place of the C library's own, for it too.
void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
static int heap_is_gone;
void *malloc(size_t size) { return heap_is_gone ? NULL : __libc_malloc(size); }
void *calloc(size_t count, size_t size) { return heap_is_gone ? NULL : __libc_calloc(count, size); }
void *realloc(void *old, size_t size) { return heap_is_gone ? NULL : __libc_realloc(old, size); }

static void kernel(void) {}
static void say_exit(void) { puts("exit"); }
static void say_report(const cucheck_report *report, const char *text, void *user) {
  printf("%s %d %d\n", (char *)user, report->code, strstr(text, report->name) != NULL);
}

static cudaError_t fault(void) {
  sim_set_fault(cudaErrorIllegalAddress);
  return sim_call(cudaErrorIllegalAddress);
}

static void fail(void) {
  CHECK(sim_call(cudaErrorMemoryAllocation));
  puts("went on");
}

static void plain(void) { atexit(say_exit), fail(); }
static void during_exit(void) { atexit(say_exit), atexit(fail), fputs("buffered", stdout); }
static void twice(void) { during_exit(), fail(); }
static void handled(void) { cucheck_set_handler(say_report, "user"), plain(); }
static void forwarded(void) { CUCHECK_AT(sim_call(cudaErrorInvalidValue), "caller.c", 77); }

static void no_heap(void) {
  CHECK(cudaSetDevice(0));
  heap_is_gone = 1;
  CUCHECK_WARN(kernel());
  CUCHECK_WARN_POINTER(&heap_is_gone, 4);
  CUCHECK_WARN(fault());
  fail();
}

static void consuming(void) {
  errno = EDOM;
  CUCHECK_WARN(sim_call(cudaErrorInvalidValue));
  printf("%d %d", errno == EDOM, cudaPeekAtLastError());
  CUCHECK_ALLOW(sim_call(cudaErrorMemoryAllocation), cudaErrorMemoryAllocation);
  printf(" %d", cudaPeekAtLastError());
  sim_call(cudaErrorInvalidValue);
  CUCHECK_WARN_POINTER(NULL, 4);
  CHECK((cudaError_t)0);
  printf(" %d %ld", cudaPeekAtLastError(), sim_waits());
  CUCHECK_ALLOW(sim_call(cudaErrorInvalidDevice), cudaErrorNotReady);
}

static void second_gpu(void) {
  void *memory;
  CHECK(cudaSetDevice(1));
  CHECK(cudaMalloc(&memory, 4096));
  CUCHECK_POINTER(memory, 4096);
  CHECK(cudaSetDevice(0));
  CUCHECK_POINTER(memory, 4);
}

static cudaError_t switch_to_faulted_gpu(void) {
  cudaSetDevice(1);
  sim_set_fault(cudaErrorIllegalAddress);
  return cudaSuccess;
}
static void switching(void) { SYNC_CHECK(switch_to_faulted_gpu()); }
static void fault_after_wait(void) {
  SYNC_CHECK();
  CHECK(fault());
}
static void variable_or_call(void) {
  cudaError_t stored = fault(), (*run)(cudaError_t) = sim_call;
  CUCHECK_WARN(stored);
  CUCHECK_WARN((cudaError_t)sim_call(stored));
  CHECK((*run)(stored));
}
static void compiler(void) {
  fault();
  CHECK((nvrtcResult)NVRTC_ERROR_COMPILATION);
}
static void config(void) {
  sim_define_kernel((void *)kernel, "_Z6kernelv", (size_t[]){0});
  CUCHECK_CONFIG(kernel, -1, ((dim3){32, 32, 2}), 0);
}

static void cublas_step(void) { sim_call(cudaErrorInvalidConfiguration); }
static void wrapper_named_cublas(void) { CHECK(cublas_step()); }

static void older_error(void) {
  sim_call(cudaErrorInvalidValue);
  printf("%d", CUCHECK_WARN(kernel()));
}

static void forward(cudaError_t status) { CUCHECK_AT(status, "caller.c", 5); }
static cudaError_t fetch(int *to, void *from) { return cudaMemcpy(to, from, sizeof *to, cudaMemcpyDeviceToHost); }
#define release cudaFree
static void late(void) {
  int value;
  void *memory;
  CHECK(cudaMalloc(&memory, 4));
  sim_unload_runtime();
  CHECK(cudaStreamSynchronize(0));
  CHECK(cudaFree(memory));
  forward(cudaFree(memory));
  CHECK(release(memory));
  cudaError_t stored = cudaFree(memory);
  CHECK(stored);
  printf("cleaned");
  CHECK(fetch(&value, memory));
  printf("saved");
}

static void late_work_then_wait(void) {
  void *memory;
  CHECK(cudaMalloc(&memory, 8));
  sim_unload_runtime();
  cudaMemcpyAsync(memory, (char *)memory + 4, 4, cudaMemcpyDeviceToDevice, 0);
  CHECK(cudaStreamSynchronize(0));
}

static jmp_buf escape;
static void jump(const cucheck_report *report, const char *text, void *user) {
  (void)text, (void)user;
  longjmp(escape, report->code);
}
static void fail_deeper(int depth) {
  volatile char room[500];
  room[0] = depth > 0;
  if (depth) fail_deeper(depth - 1);
  if (!room[0]) fail();
}
static void jumps(void) {
  static int depth;
  cucheck_set_handler(jump, NULL);
  if (setjmp(escape)) printf("%d", depth++);
  if (depth < 3) fail_deeper(depth * 200);
}

static void wide_guard(void) { printf("%d", (int)CUCHECK_INDEX(((__int128)1 << 64) + 3, 8)); }

static void guard(void) {
  int order[] = {0, 5};
  printf("%d", order[CUCHECK_INDEX(order[CUCHECK_INDEX(1, 2U)], (size_t)2)]);
}

#define SCENARIO(name) \
  if (argc > 1 && !strcmp(argv[1], #name)) return name(), 0

int main(int argc, char **argv) {
  SCENARIO(plain);
  SCENARIO(during_exit);
  SCENARIO(twice);
  SCENARIO(handled);
  SCENARIO(forwarded);
  SCENARIO(no_heap);
  SCENARIO(consuming);
  SCENARIO(second_gpu);
  SCENARIO(switching);
  SCENARIO(fault_after_wait);
  SCENARIO(variable_or_call);
  SCENARIO(compiler);
  SCENARIO(config);
  SCENARIO(guard);
  SCENARIO(wide_guard);
  SCENARIO(wrapper_named_cublas);
  SCENARIO(older_error);
  SCENARIO(late);
  SCENARIO(late_work_then_wait);
  SCENARIO(jumps);
  return 2;
}
