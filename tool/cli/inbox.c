#include "tool/cli/inbox.h"
#include "src/base/environment.h"
#include "tool/cli/output.h"
#include "tool/diagnose/findings.h"
#include "tool/diagnose/library_ids.h"
#include "tool/diagnose/memory_ids.h"
#include "tool/protocol/seal.h"
#include "tool/symbols/subprocess.h"

#include <glob.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

static void read_fault(const inbox *mail, const char *dump, const incident *posted,
                       device_fault *into) {
  struct statvfs disk;
  read_device_fault(dump, mail->folder->path, posted, into);
  if (into->problem && !statvfs(mail->folder->path, &disk) &&
      disk.f_bavail * disk.f_frsize < 1 << 20)
    into->problem = "the disk is full, so the GPU's core dump was lost; point TMPDIR elsewhere";
}

static void dispose_of_dump(const inbox *mail, const char *dump, cucheck_report *report) {
  const char *folder = mail->chosen->dump_folder;
  if (folder && !access(dump, F_OK)) {
    char *moved = output_of((const char *[]){"mv", "-t", folder, "--", dump, NULL});
    CUCHECK__SAY(report, NOTE, kept_dump, "the dump %s %s/%s",
                 moved ? "is" : "could not be moved to", folder, basename(dump));
    free(moved);
  }
  unlink(dump);
}

static void tell(inbox *mail, const incident *posted) {
  static incident_view view;
  static device_fault fault;
  cucheck_report report;
  char dump[PATH_MAX] = "";
  memset(&view, 0, sizeof view);
  view.incident = posted;
  view.program = mail->chosen->program[0];
  view.has_arguments = mail->chosen->program[1];
  if (posted->kind == KERNEL_FAULT && mail->chosen->dumps) {
    CUCHECK__APPEND(dump, "%s/" DUMP_PREFIX "%d", mail->folder->path, posted->process);
    view.device_fault = memset(&fault, 0, sizeof fault);
    read_fault(mail, dump, posted, &fault);
  }
  if (posted->kind == PROCESS_FINDING && posted->of_process.hang.dump == DUMP_TAKEN) {
    static running_threads threads;
    CUCHECK__APPEND(dump, "%s/" THREADS_DUMP_PREFIX "%d", mail->folder->path, posted->process);
    view.threads_problem = find_running_threads(dump, &threads);
    if (!view.threads_problem) view.threads = &threads;
  }
  explain_incident(&report, &view);
  if (*dump) dispose_of_dump(mail, dump, &report);
  if (admit_report(&mail->counts, &view, &report)) emit(&report);
  mail->found |= report.stops;
}

static void receive(inbox *mail, const incident *posted) {
  static incident held, uncleared;
  const check_facts *check = &posted->check;
  bool is_leak_check = posted->kind == MEMORY_FINDING && posted->memory.kind == LEAKED_MEMORY;
  if (posted->delivery.when != SHOW_AT_ONCE) {
    bool is_latest = !mail->held || posted->delivery.ticket > held.delivery.ticket;
    if (posted->delivery.when == SHOW_IF_PROGRAM_FAILS && is_latest)
      mail->held = memcpy(&held, posted, sizeof held);
    if (posted->delivery.may_be_uncleared)
      mail->uncleared = memcpy(&uncleared, posted, sizeof uncleared);
  } else if (posted->kind == LATE_CHECK) {
    print_note(CUCHECK__ID(late_check), "%s then stopped the program at %s:%d, in %s",
               cucheck__status_name(check->library, check->status), check->file, check->line,
               check->expression);
  } else if (is_leak_check && !posted->memory.leaks.all.count) {
    print_note(CUCHECK__ID(no_leaks), "process %d freed all that it allocated", posted->process);
  } else {
    tell(mail, posted);
  }
}

static void tell_of_damage(inbox *mail) {
  cucheck_report report;
  begin_notice(&report, "damaged finding",
               "the program overwrote a finding; look for a stray write in its host code", true);
  emit(&report);
  mail->found = true;
}

static void deliver(inbox *mail, bool final) {
  static incident taken;
  while (take_incident(&mail->slots, mail->folder->box, final, &taken)) {
    if (taken.seal == seal_of(&taken))
      receive(mail, &taken);
    else
      tell_of_damage(mail);
  }
}

// Dumps that no incident has claimed: still being written, or left by a process that died before it
// heard of the fault.
static void look_at_dumps(inbox *mail, bool final) {
  static incident unheard;
  char pattern[PATH_MAX] = "";
  glob_t dumps;
  CUCHECK__APPEND(pattern, "%s/" DUMP_PREFIX "*", mail->folder->path);
  if (!mail->chosen->dumps || glob(pattern, 0, NULL, &dumps)) return;
  for (size_t i = 0; i < dumps.gl_pathc; i++) {
    struct stat file;
    if (final) {
      unheard = (incident){.kind = KERNEL_FAULT, .device = -1, .rank = cucheck__rank()};
      unheard.progress_incomplete = true;
      unheard.process = (int)strtol(strrchr(dumps.gl_pathv[i], '.') + 1, NULL, 10);
      tell(mail, &unheard);
    } else if (!mail->announced_dump && !stat(dumps.gl_pathv[i], &file) && file.st_size > 4 << 20) {
      cucheck_report report;
      begin_notice(&report, "writing a dump",
                   "a kernel faulted, and a large core dump takes some seconds", false);
      emit(&report);
      mail->announced_dump = true;
    }
  }
  globfree(&dumps);
}

void read_inbox(inbox *mail) {
  deliver(mail, false);
  look_at_dumps(mail, false);
}

static void note_uncleared(const incident *posted) {
  static incident_view view;
  view.incident = posted;
  print_note(CUCHECK__ID(uncleared_error),
             "the program failed after its first launch since the %s at %s; unless "
             "cudaGetLastError() cleared that there, the launch's check saw it",
             cucheck__status_name(CUCHECK_CUDA, posted->status),
             describe_calls(&view, posted->stack).text);
}

bool close_inbox(inbox *mail, bool program_failed) {
  const mailbox *box = mail->folder->box;
  deliver(mail, true);
  look_at_dumps(mail, true);
  bool unhandled = mail->held && (program_failed || mail->held->delivery.process_failed);
  if (unhandled && !mail->found) tell(mail, mail->held);
  if (mail->uncleared && program_failed && !mail->found) note_uncleared(mail->uncleared);
  bool unshown = print_tallies(&mail->counts, box);
  note_unguarded(&box->memory);
  return mail->found || unshown;
}
