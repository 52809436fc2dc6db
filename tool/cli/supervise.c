#include "tool/cli/supervise.h"
#include "tool/cli/coverage.h"
#include "tool/cli/inbox.h"
#include "tool/cli/output.h"
#include "tool/diagnose/process_ids.h"
#include "tool/cli/witness.h"
#include "tool/protocol/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// After --timeout, a program that handles SIGTERM gets as long as Slurm or Kubernetes would give
// it.
enum { GRACE_SECONDS = 30 };

static const struct timespec tick = {.tv_nsec = 100L * 1000 * 1000};

typedef struct {
  const options *chosen;
  inbox mail;
  sigset_t awaited; // blocked, and taken in turn by the loop that waits
  pid_t program;
  double started;
  double interrupted;                         // when it last was, or 0
  enum { RUNNING, TERMINATED, KILLED } stage; // what --timeout has done to the program
} supervisor;

static sigset_t signals_to_await(void) {
  static const int left_alone[] = {SIGTSTP, SIGTTIN, SIGTTOU, SIGSEGV, SIGBUS, SIGILL, SIGFPE};
  sigset_t awaited;
  sigfillset(&awaited);
  for (int i = 0; i < CUCHECK__COUNT(left_alone); i++)
    sigdelset(&awaited, left_alone[i]);
  return awaited;
}

static _Noreturn void refuse_program(const char *name, int error) {
  if (error != ENOENT) give_up(EXIT_CANNOT_RUN, "cannot run '%s': %s", name, strerror(error));
  if (!strchr(name, '/') && !access(name, X_OK))
    give_up(EXIT_NO_PROGRAM, "'%s' is not on the PATH; for the one here, write ./%s", name, name);
  give_up(EXIT_NO_PROGRAM, "cannot run '%s': %s", name, strerror(error));
}

static void start_program(supervisor *self, const sigset_t *mask, sighandler_t on_child) {
  char **words = self->chosen->program;
  int errors[2]; // A successful exec closes this pipe, and a failed one sends its reason.
  if (pipe2(errors, O_CLOEXEC))
    give_up(EXIT_CANNOT_CHECK, "cannot make a pipe: %s", strerror(errno));
  self->started = seconds_now();
  self->program = fork();
  if (self->program < 0) give_up(EXIT_CANNOT_CHECK, "cannot start a process: %s", strerror(errno));
  if (!self->program) {
    prctl(PR_SET_PDEATHSIG, SIGKILL); // It is the one signal that cannot be passed on.
    enter_run_folder(self->chosen);
    signal(SIGCHLD, on_child);
    sigprocmask(SIG_SETMASK, mask, NULL);
    execvp(words[0], words);
    _exit(write(errors[1], &errno, sizeof errno) > 0 ? EXIT_CANNOT_RUN : EXIT_CANNOT_CHECK);
  }
  close(errors[1]);
  int error = 0;
  if (read(errors[0], &error, sizeof error) > 0) refuse_program(words[0], error);
  close(errors[0]);
}

// nvdisasm is looked for on the PATH, and then in the toolkit that built the command.
static void add_toolkit_to_path(void) {
  const char *old = getenv("PATH");
  char *path = NULL;
  if (asprintf(&path, "%s:" TOOLKIT_BIN, old ? old : "/usr/bin:/bin") < 0) return;
  setenv("PATH", path, 1);
  free(path);
}

// Every watched process then says whether one of its launches hangs.
static void announce_interruption(supervisor *self, int number) {
  process_mailbox *processes = &self->mail.folder->box->process;
  processes->interrupted_by = number;
  processes->interruptions++;
  self->interrupted = seconds_now();
}

static bool is_interruption(int number) { return number == SIGINT || number == SIGTERM; }

static void pass_on(const supervisor *self, const siginfo_t *sent) {
  bool has_arrived = was_sent_to_group(sent->si_signo) && getpgid(self->program) == getpgrp();
  bool from_outside = sent->si_pid != self->program && sent->si_pid != getpid();
  if (from_outside && !has_arrived) kill(self->program, sent->si_signo);
}

// A wrapper may die at once, while the process that it started is still reporting its hang.
static void wait_for_answers(supervisor *self) {
  double end = self->interrupted + DUMP_ON_DEMAND_SECONDS + GRACE_SECONDS;
  int folder = open(self->mail.folder->path, O_RDONLY | O_CLOEXEC);
  while (flock(folder, LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK && seconds_now() < end) {
    if (is_interruption(sigtimedwait(&self->awaited, NULL, &tick))) break;
    read_inbox(&self->mail);
  }
  close(folder);
}

// The program is going to end anyway, so a launch that hangs can have its dump first.
static void kill_program(supervisor *self) {
  self->mail.folder->box->process.must_die = true;
  usleep(300 * 1000); // The processes look ten times a second.
  wait_for_answers(self);
  kill(self->program, SIGKILL);
}

static void enforce_timeout(supervisor *self) {
  double timeout = self->chosen->timeout;
  double overdue = seconds_now() - self->started - timeout;
  if (timeout == 0 || overdue < 0) return;
  if (self->stage == RUNNING) {
    self->stage = TERMINATED;
    print_note(CUCHECK__ID(timeout), "the timeout of %g s has passed, so the program gets SIGTERM",
               timeout);
    announce_interruption(self, SIGTERM);
    kill(self->program, SIGTERM);
  } else if (self->stage == TERMINATED && overdue > GRACE_SECONDS) {
    self->stage = KILLED;
    print_note(CUCHECK__ID(killed), "the program is still running %d s later, so it is killed",
               GRACE_SECONDS);
    kill_program(self);
  }
}

static int wait_for_program(supervisor *self) {
  int status = 0;
  while (!waitpid(self->program, &status, WNOHANG)) {
    siginfo_t sent;
    int number = sigtimedwait(&self->awaited, &sent, &tick);
    if (is_interruption(number)) announce_interruption(self, number);
    if (number > 0 && number != SIGCHLD) pass_on(self, &sent);
    enforce_timeout(self);
    read_inbox(&self->mail);
  }
  return status;
}

static _Noreturn void pass_on_death(int number) {
  remove_run_folder();
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}); // The program's core is the one that matters.
  signal(number, SIG_DFL);
  sigset_t others;
  sigfillset(&others);
  sigdelset(&others, number);
  sigprocmask(SIG_SETMASK, &others, NULL);
  raise(number);
  _exit(128 + number);
}

// `verdict` is the exit status if the program's own is 0.
static int end_as_program_did(const supervisor *self, int status, int verdict) {
  if (self->stage != RUNNING) return EXIT_TIMED_OUT;
  // The driver may crash after writing a dump. That is this command's doing, not the program's.
  bool crashed = WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV;
  if (crashed && self->mail.folder->box->dump_begun) return EXIT_FOUND;
  if (WIFSIGNALED(status)) pass_on_death(WTERMSIG(status));
  return WEXITSTATUS(status) ? WEXITSTATUS(status) : verdict;
}

// A program that was stopped from outside did not end because of a failure that it had handled.
static bool has_failed(const supervisor *self, int status) {
  int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  bool was_stopped = is_interruption(number) || number == SIGHUP || number == SIGPIPE;
  return status != 0 && !was_stopped && self->interrupted == 0;
}

static char *last_word(char **words) {
  while (words[1])
    words++;
  return *words;
}

int supervise(const options *chosen) {
  if (chosen->log_file) use_log_file(chosen->log_file);
  if (chosen->dump_folder && access(chosen->dump_folder, W_OK))
    give_up(EXIT_USAGE, "cannot keep dumps in '%s': %s", chosen->dump_folder, strerror(errno));

  supervisor self = {.chosen = chosen, .awaited = signals_to_await()};
  sigset_t original_mask;
  sigprocmask(SIG_BLOCK, &self.awaited, &original_mask);
  sighandler_t original_on_child = signal(SIGCHLD, SIG_DFL);
  self.mail = (inbox){.chosen = chosen, .folder = open_run_folder(chosen)};
  start_program(&self, &original_mask, original_on_child);
  start_witness(last_word(chosen->program));
  add_toolkit_to_path();

  int status = wait_for_program(&self);
  stop_witness();
  self.mail.folder->box->process.must_end = self.stage != RUNNING;
  if (self.interrupted > 0)
    wait_for_answers(&self);
  else
    note_survivor(self.mail.folder);
  note_lost_places(&self.mail.folder->box->process);
  self.mail.folder->box->process.closed = true;

  if (close_inbox(&self.mail, has_failed(&self, status)))
    return end_as_program_did(&self, status, EXIT_FOUND);
  bool has_driver = note_coverage(&self.mail.folder->box->process);
  return end_as_program_did(&self, status, has_driver ? EXIT_SUCCESS : EXIT_CANNOT_CHECK);
}
