// Where the command's words go.
#pragma once
#include "src/report/report.h"

#include <stdbool.h>

_Noreturn void give_up(int status, const char *format, ...) CUCHECK__PRINTF(2, 3);

void use_log_file(const char *pattern); // gives up if it cannot be written
void emit(cucheck_report *report);

// A report about the run itself, with no status.
void begin_notice(cucheck_report *report, const char *name, const char *message, bool is_error);

// Prints one line, "cucheck: note: ...", about how far the run was checked. It is not a failure.
void print_note(const char *id, const char *format, ...) CUCHECK__PRINTF(2, 3);
