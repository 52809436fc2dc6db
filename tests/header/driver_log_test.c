#include "cucheck.h"
#include "tests/support/support.h"

#define LINE(time, thread, text) "[17:" time "][" #thread "][CUDA][E] " text "\n"
#define REASON(time, thread) LINE(time, thread, "Copy is too long")
#define RETURNING(time, thread, call) LINE(time, thread, "Returning 1 (CUDA_ERROR_INVALID_VALUE) from " call)
#define FAILED_COPY REASON("00:01.000", 7) RETURNING("00:01.000", 7, "cuMemcpyHtoD_v2")

static const char *reason(const char *log, int code, const char *callee, long now) {
  static cucheck__log_entry entry;
  cucheck__read_log(log, 7, code, callee, now, &entry);
  return entry.reason;
}

Test(driver_log, the_reason_for_this_failure_is_found) {
  cr_expect_str_eq(reason(FAILED_COPY, 1, "cudaMemcpy", 1001), "Copy is too long");
  cr_expect_str_eq(reason(FAILED_COPY, 1, NULL, 500000), "Copy is too long");
  cr_expect_str_eq(reason(REASON("14:59.999", 7) LINE("15:00.000", 8, "Another's") RETURNING("15:00.000", 7, "cuMemcpy")
                              RETURNING("15:00.000", 8, "cuMemsetD8"),
                          1, "cudaMemcpy", 1),
                   "Copy is too long");
  expect_match(reason(LINE("00:01.000", 7, "Invalid device number 99"), 101, "cudaSetDevice", 1001), "99$");
}

Test(driver_log, another_failure_is_never_quoted) {
  cr_expect_str_empty(reason(FAILED_COPY, 12, "cudaMemcpy", 1001));
  cr_expect_str_empty(reason(FAILED_COPY, 1, "cudaMemset", 1001));
  cr_expect_str_empty(reason(FAILED_COPY, 1, "cudaMemcpyToSymbol", 1001));
  cr_expect_str_empty(reason(FAILED_COPY, 1, "cudaMemcpy", 5000));
  cr_expect_str_empty(reason(FAILED_COPY RETURNING("00:01.000", 7, "cuMemcpy"), 1, "cudaMemcpy", 1001));
  cr_expect_str_empty(reason(REASON("00:01.000", 8) RETURNING("00:01.000", 8, "cuMemcpy"), 1, NULL, 1001));
  cr_expect_str_empty(reason(REASON("00:00.500", 7) RETURNING("00:01.000", 7, "cuMemcpy"), 1, NULL, 1001));
  cr_expect_str_empty(reason(REASON("00:01.000", 7) RETURNING("00:01.000", 7, "cuMemFree_v2"), 1, NULL, 1001));
}
