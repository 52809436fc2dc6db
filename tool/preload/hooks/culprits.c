#include "tool/preload/hooks/culprits.h"
#include "src/base/text.h"
#include "tool/preload/hooks/transfers.h"

static void blame_range(crash_facts *crash, culprit_kind kind, const transfer_range *range) {
  if (crash->address - range->address < range->bytes)
    crash->culprit = (culprit_facts){kind, 0, range->address, range->bytes};
}

// No call says how many pointers there are, but the driver reads them in order.
static void blame_first(crash_facts *crash, culprit_kind kind, const uintptr_t *pointers,
                        int count) {
  for (int i = 0; i < count && !crash->culprit.kind; i++)
    if (pointers[i] == crash->address)
      crash->culprit = (culprit_facts){kind, i + 1, pointers[i], 0};
}

// The array of the addresses of a kernel's arguments, or NULL if the call is no launch.
static const uintptr_t *kernel_arguments(const driver_call *call) {
  const char *name = call->hook->name;
  if (cucheck__starts_with(name, "cuLaunchKernelEx")) return ARGUMENT(call, 2, uintptr_t *);
  bool is_launch = cucheck__starts_with(name, "cuLaunchKernel") ||
                   cucheck__starts_with(name, "cuLaunchCooperativeKernel");
  return is_launch ? ARGUMENT(call, 9, uintptr_t *) : NULL;
}

void find_culprit(crash_facts *crash) {
  enum { SMALLEST_POINTER = 4096 }; // A lesser word may just as well be a count or a flag.
  if (!current_call) return;
  cucheck__copy(crash->driver_call, sizeof crash->driver_call, current_call->hook->name);
  const transfer *copy = current_transfer();
  const uintptr_t *arguments = kernel_arguments(current_call);
  if (copy) {
    if (crash->access != CRASH_WROTE) blame_range(crash, COPY_SOURCE, &copy->source);
    if (crash->access != CRASH_READ) blame_range(crash, COPY_DESTINATION, &copy->destination);
  } else if (arguments) {
    blame_first(crash, KERNEL_ARGUMENT, arguments, MOST_PARAMETERS);
  } else if (crash->address >= SMALLEST_POINTER) {
    blame_first(crash, CALL_ARGUMENT, current_call->argument,
                CUCHECK__COUNT(current_call->argument));
  }
}
