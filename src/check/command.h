// The cucheck command defines these in a program that it runs. Otherwise their addresses are NULL.
#pragma once
#include "src/base/compiler.h"
#include "src/public/report.h"

#ifdef __ELF__
// Without noplt, a program at a fixed address would have them bound to NULL for good.
#if __has_attribute(noplt)
#define CUCHECK__FROM_COMMAND __attribute__((weak, visibility("default"), noplt))
#else
#define CUCHECK__FROM_COMMAND __attribute__((weak, visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif
CUCHECK__FROM_COMMAND void cucheck_command_add_finding(int kind, const char *id, const char *text);
CUCHECK__FROM_COMMAND int cucheck_command_take_report(int library, int status, const char *file,
                                                      int line, const char *expression, int stops);
CUCHECK__FROM_COMMAND void cucheck_command_expect(int library, int status);
CUCHECK__FROM_COMMAND void cucheck_command_forget_failure(void);
#ifdef __cplusplus
}
#endif

// Returns whether the command reports this failure, with the check as a note. It is given the
// findings too, for when it has no cause of its own.
CUCHECK__COLD int cucheck__command_takes(const cucheck_report *report) {
  if (!cucheck_command_take_report || !cucheck_command_add_finding) return 0;
  for (int i = 0; i < report->finding_count; i++) {
    const cucheck_finding *finding = &report->findings[i];
    cucheck_command_add_finding((int)finding->kind, finding->id, finding->text);
  }
  return cucheck_command_take_report(report->library, report->code, report->file, report->line,
                                     report->expression, report->stops);
}

// Says that `status` is expected from now on, or with 0 that none is.
CUCHECK__HOT void cucheck__tell_command_to_expect(int library, int status) {
  if (cucheck_command_expect) cucheck_command_expect(library, status);
}

CUCHECK__COLD void cucheck__tell_command_it_was_expected(void) {
  if (cucheck_command_forget_failure) cucheck_command_forget_failure();
}
#else
#define cucheck__command_takes(report) 0
#define cucheck__tell_command_to_expect(library, status) ((void)(library), (void)(status))
#define cucheck__tell_command_it_was_expected() ((void)0)
#endif
