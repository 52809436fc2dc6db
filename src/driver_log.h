// Picks this failure's entry out of the driver's error log, whose lines look like these:
//   [17:51:26.706][139681939312640][CUDA][E] Grid Dimension X must be nonzero
//   [17:51:26.706][139681939312640][CUDA][E] Returning 1 (CUDA_ERROR_INVALID_VALUE) from
//   cuLaunchKernel
#pragma once
#include "facts.h"
#include "text.h"

// Times are milliseconds into the quarter of an hour, which every time zone agrees on.
enum { CUCHECK_QUARTER_HOUR = 900000 };

CUCHECK_COLD long cucheck_elapsed(long from, long to) {
  return (to - from + CUCHECK_QUARTER_HOUR) % CUCHECK_QUARTER_HOUR;
}

// `callee` is the function that failed just now, or NULL if the failure may be old and its call is
// unknown. The entry stays empty unless the last thing the driver logged for this thread is that
// failure.
CUCHECK_COLD void cucheck_read_log(const char *log, unsigned long long thread, int code,
                                   const char *callee, long now, cucheck_log_entry *entry) {
  const char *last = "", *previous = "";
  long last_time = 0, previous_time = 0;
  memset(entry, 0, sizeof *entry);
  for (const char *line = log; *line; line += strcspn(line, "\n"), line += !!*line) {
    int minute = 0, second = 0, milli = 0, start = 0;
    unsigned long long author = 0;
    // NOLINTNEXTLINE(cert-err34-c): a line with a wild number matches no thread
    sscanf(line, "[%*2d:%2d:%2d.%3d][%20llu][CUDA][E]%n", &minute, &second, &milli, &author,
           &start);
    if (!start || author != thread || line[start] != ' ') continue;
    previous = last, previous_time = last_time;
    last = line + start + 1,
    last_time = ((minute * 60L + second) * 1000 + milli) % CUCHECK_QUARTER_HOUR;
  }
  // The runtime logs this one itself, with no line after it.
  if (code == 101 && callee && cucheck_elapsed(last_time, now) <= 250 &&
      cucheck_starts_with(last, "Invalid device number"))
    CUCHECK_APPEND(entry->reason, "%.*s", (int)strcspn(last, "\r\n"), last);
  int logged = 0;
  char call[sizeof entry->call] = "";
  // NOLINTNEXTLINE(cert-err34-c): as above
  if (sscanf(last, "Returning %9d (%*[A-Z_]) from %47[A-Za-z0-9_]", &logged, call) != 2 ||
      logged != code)
    return;
  // The runtime refuses some calls without asking the driver, and then the last entry is another
  // call's.
  if (callee &&
      (cucheck_elapsed(last_time, now) > 250 || !cucheck_starts_with(callee, "cu") ||
       strncmp(callee + (cucheck_starts_with(callee, "cuda") ? 4 : 2), call + 2, 6) != 0 ||
       strstr(callee, "Symbol(") || strstr(callee, "SymbolAsync(")))
    return;
  memcpy(entry->call, call, sizeof call);
  // The driver gives no reason for these failures, so the line before them is another's.
  if (code == 2 || code == 400 || code == 701 || cucheck_starts_with(call, "cuMemFree")) return;
  if (cucheck_elapsed(previous_time, last_time) <= 1 && !cucheck_starts_with(previous, "Returning"))
    CUCHECK_APPEND(entry->reason, "%.*s", (int)strcspn(previous, "\r\n"), previous);
}
