#include "cucheck.h"
#include "tests/support/support.h"

Test(status, keeps_the_names_that_cuda_13_removed) { cr_expect_str_eq(cucheck_cufft_name(0xC), "CUFFT_PARSE_ERROR"); }

Test(status, an_unknown_number_gets_an_answer) {
  for (int library = 0; library < CUCHECK__LIBRARY_COUNT; library++) {
    expect_match(cucheck__status_name(library, -7), "^unknown ");
    cr_expect_str_not_empty(cucheck__status_text(library, INT32_MAX));
  }
}

Test(status, cufft_and_cublas_statuses_have_their_own_sentences) {
  for (int library = CUCHECK_CUFFT; library <= CUCHECK_CUBLAS; library++)
    for (int code = 0; code < 100; code++) cr_expect_str_neq(cucheck__status_text(library, code), "the call failed");
}

Test(status, the_drivers_numbers_are_those_of_its_header) {
  const char *names =
      "POINTER_ATTRIBUTE_MEMORY_TYPE POINTER_ATTRIBUTE_DEVICE_POINTER POINTER_ATTRIBUTE_IS_MANAGED "
      "POINTER_ATTRIBUTE_DEVICE_ORDINAL POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE MEMORYTYPE_HOST "
      "POINTER_ATTRIBUTE_RANGE_START_ADDR POINTER_ATTRIBUTE_RANGE_SIZE POINTER_ATTRIBUTE_MEMPOOL_HANDLE "
      "FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK FUNC_ATTRIBUTE_SHARED_SIZE_BYTES FUNC_ATTRIBUTE_NUM_REGS "
      "FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH";
  expect_quiet(
      run("for name in %s; do echo \"_Static_assert((int)CU_$name == CUCHECK__${name/_ATTRIBUTE}, "
          "\\\"$name\\\");\"; done | $CC -I$CUDA_INCLUDE -include cuda.h -include cucheck.h -fsyntax-only -xc -",
          names));
}

// Compiles a program that prints each enumerator of `type` with its value, as the header in $CUDA_INCLUDE has them.
static void expect_all_named(int library, const char *header, const char *success) {
  if (run("test -f $CUDA_INCLUDE/%s", header).status) cr_skip_test("no %s", header);
  outcome listed =
      run("cd $SCRATCH && echo '#include <stdio.h>\n#include <%s>' > list.c && "
          "names=$($CC -I$CUDA_INCLUDE -E -P list.c | tr -d '\\n' | grep -oE '[{] *%s\\b[^}]*' | tr '{,' '\\n' | "
          "grep -oE '^\\s*\\w+') && { echo 'int main(void) {'; for name in $names; do "
          "echo \"printf(\\\"%%d $name \\\", $name);\"; done; echo '}'; } >> list.c && "
          "$CC -w -I$CUDA_INCLUDE list.c -o list && ./list",
          header, success);
  cr_assert(!listed.status && occurrences(listed.out, " ") > 10, "%s%s", listed.out, listed.err);
  for (char *at = listed.out; *at; at += strcspn(at + 1, " ") + 2) {
    int code = (int)strtol(at, &at, 10);
    char ours[128] = "";
    CUCHECK__APPEND(ours, "%d %s ", code, cucheck__status_name(library, code));
    // The name may be any of the header's for that number.
    cr_expect(strstr(listed.out, ours) || cucheck__starts_with(at, " ncclNumResults"), "%.*s is named %s",
              (int)strcspn(at + 1, " "), at + 1, ours);
  }
}

#define NAMES(library, header, success) \
  Test(status, names_every_status_of_##library) { expect_all_named(CUCHECK_##library, header, #success); }
NAMES(CUDA, "driver_types.h", cudaSuccess)
NAMES(CUFFT, "cufft.h", CUFFT_SUCCESS)
NAMES(CUBLAS, "cublas_v2.h", CUBLAS_STATUS_SUCCESS)
NAMES(DRIVER, "cuda.h", CUDA_SUCCESS)
NAMES(CURAND, "curand.h", CURAND_STATUS_SUCCESS)
NAMES(CUSPARSE, "cusparse.h", CUSPARSE_STATUS_SUCCESS)
NAMES(CUSOLVER, "cusolverDn.h", CUSOLVER_STATUS_SUCCESS)
NAMES(NVRTC, "nvrtc.h", NVRTC_SUCCESS)
NAMES(NCCL, "nccl.h", ncclSuccess)
NAMES(CUDNN, "cudnn.h", CUDNN_STATUS_SUCCESS)
