// A handler takes reports in place of stderr.
#pragma once
#include "src/public/report.h"

// `text` is what stderr would have had. It and the report last only for the call. If a handler
// returns from a report that stops, the program exits; to go on, throw or longjmp. It may run on
// several threads at once, and a check that fails inside it reports to stderr.
typedef void (*cucheck_handler)(const cucheck_report *report, const char *text, void *user);

// Sends every later report to `handler`. NULL restores stderr.
CUCHECK__API void cucheck_set_handler(cucheck_handler handler, void *user)
    CUCHECK__SYMBOL(set_handler);
