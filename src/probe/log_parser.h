// Picks one failure's entry out of the driver's error log, whose lines look like these:
//   [17:51:26.706][1396819393126][CUDA][E] Grid Dimension X must be nonzero
//   [17:51:26.706][1396819393126][CUDA][E] Returning 1 (CUDA_ERROR_INVALID_VALUE) from
//   cuLaunchKernel
#pragma once
#include "src/base/expression.h"
#include "src/model/facts.h"

// Times are milliseconds into the quarter of an hour, which every time zone agrees on.
enum { CUCHECK__QUARTER_HOUR = 900000, CUCHECK__JUST_NOW = 250 };

typedef struct {
  const char *text;
  long time;
} cucheck__log_line;

CUCHECK__COLD long cucheck__elapsed(long from, long to) {
  return (to - from + CUCHECK__QUARTER_HOUR) % CUCHECK__QUARTER_HOUR;
}

CUCHECK__COLD void cucheck__find_last_lines(const char *log, unsigned long long thread,
                                            cucheck__log_line *previous, cucheck__log_line *last) {
  for (const char *line = log; *line; line += strspn(line, "\n")) {
    int minute = 0;
    int second = 0;
    int millisecond = 0;
    unsigned long long author = 0;
    int start = 0;
    // NOLINTNEXTLINE(cert-err34-c): a line with a wild number matches no thread
    sscanf(line, "[%*2d:%2d:%2d.%3d][%20llu][CUDA][E]%n", &minute, &second, &millisecond, &author,
           &start);
    if (start && author == thread && line[start] == ' ') {
      *previous = *last;
      last->text = line + start + 1;
      last->time = ((minute * 60L + second) * 1000 + millisecond) % CUCHECK__QUARTER_HOUR;
    }
    line += strcspn(line, "\n");
  }
}

// Whether the driver's `call` is the one that `callee` makes. The runtime refuses some calls
// without asking the driver, and then the last entry is another call's.
CUCHECK__COLD int cucheck__is_made_by(const char *call, const char *callee) {
  enum { TELLING_LETTERS = 6 };
  if (!cucheck__starts_with(callee, "cu") || cucheck__takes_symbol(callee)) return 0;
  const char *verb = callee + strlen(cucheck__starts_with(callee, "cuda") ? "cuda" : "cu");
  return cucheck__starts_with(call, "cu") && strncmp(verb, call + 2, TELLING_LETTERS) == 0;
}

// For some failures the driver gives no reason, or one that is beside the point.
CUCHECK__COLD int cucheck__has_logged_reason(int code, const char *call) {
  return code != cudaErrorMemoryAllocation && code != cudaErrorInvalidResourceHandle &&
         code != cudaErrorLaunchOutOfResources && code != cudaErrorUnsupportedPtxVersion &&
         !cucheck__starts_with(call, "cuMemFree");
}

CUCHECK__COLD void cucheck__copy_reason(cucheck__log_entry *entry, const char *line) {
  CUCHECK__APPEND(entry->reason, "%.*s", (int)strcspn(line, "\r\n"), line);
}

// `callee` is the function that failed just now, or NULL if the failure may be old and its call is
// unknown. The entry stays empty unless the last thing logged for this thread is that failure.
CUCHECK__COLD void cucheck__read_log(const char *log, unsigned long long thread, int code,
                                     const char *callee, long now, cucheck__log_entry *entry) {
  cucheck__log_line previous = {"", 0};
  cucheck__log_line last = {"", 0};
  memset(entry, 0, sizeof *entry);
  cucheck__find_last_lines(log, thread, &previous, &last);
  if (callee && cucheck__elapsed(last.time, now) > CUCHECK__JUST_NOW) return;

  // The runtime logs this one itself, with no line after it.
  if (callee && code == cudaErrorInvalidDevice &&
      cucheck__starts_with(last.text, "Invalid device number"))
    cucheck__copy_reason(entry, last.text);

  int logged_code = 0;
  char call[sizeof entry->call] = "";
  // NOLINTNEXTLINE(cert-err34-c): a wild number matches no status
  sscanf(last.text, "Returning %9d (%*[A-Z_]) from %47[A-Za-z0-9_]", &logged_code, call);
  if (!*call || logged_code != code || (callee && !cucheck__is_made_by(call, callee))) return;
  memcpy(entry->call, call, sizeof call);

  int is_same_entry = cucheck__elapsed(previous.time, last.time) <= 1 &&
                      !cucheck__starts_with(previous.text, "Returning");
  if (is_same_entry && cucheck__has_logged_reason(code, call))
    cucheck__copy_reason(entry, previous.text);
}
