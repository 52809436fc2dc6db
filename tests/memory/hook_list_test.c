// Holds the list of hooks against the functions that a driver exports.
#include "tests/command/command.h"

// Whatever allocates, frees, copies, sets, launches or waits, or ends a context, must be seen.
#define MUST_BE_HOOKED \
  "^cu(Mem(cpy|set|Alloc|HostAlloc|Free|Create|Map$|Unmap)|Ipc.*MemHandle|Launch|GraphLaunch|" \
  "(Ctx|Stream|Event)Synchronize|(Green)?CtxDe(stroy|tach)|DevicePrimaryCtxRe(set|lease)|" \
  "(Mipmapped)?Array(3D)?(Create|Destroy))"

// These launch in ways that CUDA has withdrawn.
#define WITHDRAWN "^cuLaunch(Grid(Async)?|CooperativeKernelMultiDevice)?$"

// A function that has a second version is exported in its first only for programs built before
// CUDA 4, unless it is one of those that got their second version in recent years.
#define FIRST_VERSION_IN_USE "Batch|Synchronize|PrimaryCtx|HostFunc"

static void expect_hooks_cover(const char *driver) {
  need_command();
  need_program("nm");
  outcome listed = run("names() { nm -D --defined-only \"$1\" | sed 's/.* //; s/@.*//' | sort -u; };"
                       "names %s > $SCRATCH/driver; names $BUILD/lib/cucheck/*.so > $SCRATCH/hooks;"
                       "grep -cE '" MUST_BE_HOOKED "' $SCRATCH/driver",
                       driver);
  cr_assert_gt(strtol(listed.out, NULL, 10), 100, "%s is no driver: %s", driver, listed.err);
  outcome missing = run("cd $SCRATCH;"
                        "sed -n 's/_v2$//p' driver | grep -vE '" FIRST_VERSION_IN_USE "' > old;"
                        "grep -E '" MUST_BE_HOOKED "' driver | grep -vE '" WITHDRAWN "' |"
                        "grep -vxFf old | grep -vxFf hooks");
  cr_expect_str_empty(missing.out, "these are not hooked:\n%s", missing.out);
}

Test(hook_list, covers_the_toolkits_stub_of_the_driver) {
  if (run("test -e $CUDA_LIB/stubs/libcuda.so").status) cr_skip_test("the toolkit has no stub");
  expect_hooks_cover("$CUDA_LIB/stubs/libcuda.so");
}

Test(hook_list, covers_the_installed_driver) {
  need_gpu();
  expect_hooks_cover("$(ldd $BUILD/tests/memory/failures | awk '/libcuda.so/ { print $3 }')");
}
