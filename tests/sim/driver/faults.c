// How a kernel ends, and how its fault reaches the program.
#include "driver.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

// With core dumps armed, a fault is late. The dump is written before the next work runs, or after a
// delay if there is none. All work then runs as if nothing were wrong, until the status arrives.
enum { DUMP_DELAY_MS = 60, STATUS_DELAY_MS = 20, SMALLEST_DUMP = 128 << 10 };

static _Thread_local int chosen_ending;

void sim_next_launch_ends_with(int status) { chosen_ending = status; }

int take_chosen_ending(void) {
  int ending = chosen_ending;
  chosen_ending = 0;
  return ending;
}

static bool dumps_armed(void) { return setting("CUDA_ENABLE_COREDUMP_ON_EXCEPTION", 0); }

static long now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static FILE *open_dump(void) {
  const char *pattern = getenv("CUDA_COREDUMP_FILE");
  if (!pattern) return NULL;
  const char *mark = strstr(pattern, "%p");
  if (!mark) return fopen(pattern, "w");
  char path[4096];
  snprintf(path, sizeof path, "%.*s%d%s", (int)(mark - pattern), pattern, getpid(), mark + 2);
  return fopen(path, "w");
}

static void fill_dump(FILE *dump) {
  const char *model_path = getenv("SIM_DUMP");
  FILE *model = model_path ? fopen(model_path, "r") : NULL;
  size_t size = 0;
  if (model) {
    for (int byte = getc(model); byte != EOF; byte = getc(model)) {
      putc(byte, dump);
      size++;
    }
    fclose(model);
  }
  for (; size < SMALLEST_DUMP; size++)
    putc(0, dump);
}

// The file may be a pipe, and then the device stands still until that has been drained.
void write_pending_dump(CUcontext context) {
  if (!context->late_fault || context->dumped) return;
  FILE *dump = open_dump();
  if (dump) {
    fill_dump(dump);
    fclose(dump);
  }
  context->dumped = true;
  context->late_since = now_ms();
}

CUresult fault_of(CUcontext context) {
  if (context->fault || !context->late_fault) return context->fault;
  long waited = now_ms() - context->late_since;
  if (context->dumped && waited >= STATUS_DELAY_MS) context->fault = context->late_fault;
  if (waited >= DUMP_DELAY_MS) write_pending_dump(context);
  return context->fault;
}

static bool has_stray_pointer(CUcontext context, const work *launch) {
  CUkernel kernel = launch->launch.kern;
  for (size_t i = 0; i < kernel->parameter_count; i++) {
    CUdeviceptr address;
    if (kernel->parameters[i].size != sizeof address) continue;
    memcpy(&address, launch->payload + kernel->parameters[i].offset, sizeof address);
    if (!is_device_address(address)) continue;
    if (!can_reach(context, address) && !can_reach(context, address - 1)) return true;
  }
  return false;
}

static int ending_by_name(const char *kernel) {
  static long runs;
  const char *hanging = getenv("SIM_HANG");
  if (hanging && strstr(kernel, hanging)) return SIM_NEVER_ENDS;
  const char *rule = getenv("SIM_FAULT");
  char name[256];
  long nth = 1;
  int status = CUDA_ERROR_ILLEGAL_ADDRESS;
  // NOLINTNEXTLINE(cert-err34-c): the numbers are a test's own.
  if (!rule || sscanf(rule, "%255[^:]:%ld:%d", name, &nth, &status) < 1) return 0;
  return strstr(kernel, name) && ++runs == nth ? status : 0;
}

bool run_kernel(CUcontext context, const work *launch) {
  if (context->late_fault) return true;
  int ending = launch->ending ? launch->ending : ending_by_name(launch->launch.kern->name);
  if (ending == SIM_NEVER_ENDS) return false;
  if (!ending && has_stray_pointer(context, launch)) ending = CUDA_ERROR_ILLEGAL_ADDRESS;
  if (ending && dumps_armed()) {
    context->late_fault = ending == CUDA_ERROR_ASSERT ? CUDA_ERROR_LAUNCH_FAILED : (CUresult)ending;
    context->late_since = now_ms();
  } else {
    context->fault = (CUresult)ending;
  }
  return true;
}

CUresult cuCoredumpGetAttribute(CUcoredumpSettings attribute, void *value, size_t *size) {
  ENTER(NEEDS_HEALTH);
  if (attribute != CU_COREDUMP_ENABLE_ON_EXCEPTION) return CUDA_ERROR_NOT_SUPPORTED;
  *(bool *)value = dumps_armed();
  *size = sizeof(bool);
  return CUDA_SUCCESS;
}
