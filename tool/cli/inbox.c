#include "tool/cli/inbox.h"
#include "tool/diagnose/findings.h"
#include "tool/cli/output.h"
#include "src/base/environment.h"
#include "tool/symbols/subprocess.h"

#include <errno.h>
#include <glob.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

static void read_device_fault(const inbox *mail, const char *dump, device_fault *into) {
  char cubin[PATH_MAX] = "";
  struct statvfs disk;
  CUCHECK__APPEND(cubin, "%s/faulting.cubin", mail->folder->path);
  into->problem = read_dump(dump, &into->dump, cubin);
  if (into->problem && !statvfs(mail->folder->path, &disk) &&
      disk.f_bavail * disk.f_frsize < 1 << 20)
    into->problem = "the disk is full, so the GPU's core dump was lost; point TMPDIR elsewhere";
  if (!into->problem) disassemble(cubin, &into->dump, &into->code);
}

static void dispose_of_dump(const inbox *mail, const char *dump, cucheck_report *report) {
  const char *folder = mail->chosen->dump_folder;
  if (folder && !access(dump, F_OK)) {
    char *moved = output_of((const char *[]){"mv", "-t", folder, "--", dump, NULL});
    cucheck__say(report, CUCHECK_NOTE, "kept_dump", "the dump %s %s/%s",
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
    read_device_fault(mail, dump, &fault);
    mail->dumped |= !fault.problem;
  }
  explain_incident(&report, &view);
  if (*dump) dispose_of_dump(mail, dump, &report);
  emit(&report);
  mail->found |= report.stops;
}

static bool has_ended(const incident *posted) { return kill(posted->process, 0) && errno == ESRCH; }

// A process may still withdraw a failed call: at once if CUCHECK_ALLOW expected it, later if a
// retry succeeds.
static bool is_due(const incident *posted, int polls) {
  if (posted->call.doubtful || posted->call.kind == FAILED_ALLOCATION) return has_ended(posted);
  return posted->kind != FAILED_CALL || polls > 5;
}

// An incident goes out when it is due, or just ahead of a later one of its process, so that causes
// precede effects.
static int next_slot(const inbox *mail, bool final) {
  const mailbox *box = mail->folder->box;
  int next = -1;
  for (int i = 0; i < SLOT_COUNT; i++) {
    const incident *posted = &box->incidents[i];
    if (mail->seen[i].ticket < FIRST_TICKET ||
        (next >= 0 && mail->seen[i].ticket > mail->seen[next].ticket))
      continue;
    bool due = final || is_due(posted, mail->seen[i].polls);
    for (int j = 0; j < SLOT_COUNT && !due && !posted->call.doubtful; j++)
      due = mail->seen[j].ticket > mail->seen[i].ticket &&
            box->incidents[j].process == posted->process &&
            is_due(&box->incidents[j], mail->seen[j].polls);
    if (due) next = i;
  }
  return next;
}

static void deliver(inbox *mail, bool final) {
  static incident doubtful;
  mailbox *box = mail->folder->box;
  for (int i = 0; i < SLOT_COUNT; i++) {
    unsigned long long ticket = box->slots[i];
    mail->seen[i].polls = ticket == mail->seen[i].ticket ? mail->seen[i].polls + 1 : 0;
    mail->seen[i].ticket = ticket;
  }
  for (int i; (i = next_slot(mail, final)) >= 0; mail->seen[i].ticket = SLOT_EMPTY) {
    if (!atomic_compare_exchange_strong(&box->slots[i], &mail->seen[i].ticket, SLOT_BUSY)) continue;
    if (box->incidents[i].call.doubtful)
      mail->doubtful = memcpy(&doubtful, &box->incidents[i], sizeof doubtful);
    else
      tell(mail, &box->incidents[i]);
    box->slots[i] = SLOT_EMPTY;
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

static void tell_count(const char *name, bool is_error, const char *format, ...)
    CUCHECK__PRINTF(3, 4);
static void tell_count(const char *name, bool is_error, const char *format, ...) {
  char message[256] = "";
  cucheck_report report;
  va_list values;
  va_start(values, format);
  cucheck__vappend(message, sizeof message, format, values);
  va_end(values);
  begin_notice(&report, name, message, is_error);
  emit(&report);
}

bool close_inbox(inbox *mail, bool program_failed) {
  const mailbox *box = mail->folder->box;
  unsigned long long later = box->calls.later_failures, dropped = box->dropped,
                     unguarded = box->memory.unguarded_count;
  deliver(mail, true);
  look_at_dumps(mail, true);
  if (mail->doubtful && program_failed && !mail->found) tell(mail, mail->doubtful);
  if (later)
    tell_count("later failures", false, "%llu more call%s failed, perhaps because of the first",
               later, later > 1 ? "s" : "");
  if (dropped)
    tell_count("more findings", true, "%llu not shown; fix those above and run again", dropped);
  if (unguarded)
    tell_count("unguarded memory", false,
               "%llu allocation%s, %s in all, had no guard page for lack of room", unguarded,
               unguarded > 1 ? "s" : "", cucheck__bytes(box->memory.unguarded_bytes).text);
  return mail->found || later || dropped;
}
