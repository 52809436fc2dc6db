#include "tool/cli/supervise.h"
#include "tool/cli/inbox.h"
#include "tool/cli/output.h"
#include "tool/symbols/subprocess.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void require_tools(const options *chosen, const char *users_path) {
  char *path = NULL;
  if (asprintf(&path, "%s:" TOOLKIT_BIN, users_path ? users_path : "/usr/bin:/bin") > 0)
    setenv("PATH", path, 1);
  free(path);
  char *version =
      chosen->dumps ? output_of((const char *[]){"nvdisasm", "--version", NULL}) : strdup("");
  if (!version) give_up(EXIT_CANNOT_CHECK, "line needs the CUDA Toolkit's nvdisasm on the PATH");
  free(version);
}

static _Noreturn void become_program(const options *chosen, const sigset_t *mask,
                                     const char *path) {
  prctl(PR_SET_PDEATHSIG, SIGKILL); // the one signal that cannot be passed on
  if (path)
    setenv("PATH", path, 1);
  else
    unsetenv("PATH");
  enter_run_folder(chosen);
  sigprocmask(SIG_SETMASK, mask, NULL);
  execvp(chosen->program[0], chosen->program);
  give_up(errno == ENOENT ? EXIT_NO_PROGRAM : EXIT_CANNOT_RUN, "cannot run '%s': %s",
          chosen->program[0], strerror(errno));
}

static int wait_for(pid_t program, const sigset_t *awaited, inbox *mail) {
  int status = 0;
  while (!waitpid(program, &status, WNOHANG)) {
    siginfo_t sent;
    int number = sigtimedwait(awaited, &sent, &(struct timespec){0, 100000000});
    // What the terminal sends reaches the program by itself.
    if (number > 0 && number != SIGCHLD && sent.si_code <= 0 && sent.si_pid != program &&
        sent.si_pid != getpid())
      kill(program, number);
    read_inbox(mail);
  }
  return status;
}

static _Noreturn void die_as_program_did(int number) {
  sigset_t only;
  remove_run_folder();
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}); // the program's core is the one that matters
  signal(number, SIG_DFL);
  sigfillset(&only);
  sigdelset(&only, number);
  sigprocmask(SIG_SETMASK, &only, NULL);
  raise(number);
  _exit(128 + number);
}

int supervise(const options *chosen) {
  const int not_passed_on[] = {SIGTSTP, SIGTTIN, SIGTTOU, SIGSEGV, SIGBUS, SIGILL, SIGFPE};
  char *path = getenv("PATH");
  if (path) path = strdup(path);
  sigset_t awaited, before;
  signal(SIGCHLD, SIG_DFL);
  if (chosen->log_file) use_log_file(chosen->log_file);
  if (chosen->dump_folder && access(chosen->dump_folder, W_OK))
    give_up(EXIT_USAGE, "cannot keep dumps in '%s': %s", chosen->dump_folder, strerror(errno));
  sigfillset(&awaited);
  for (int i = 0; i < CUCHECK_COUNT(not_passed_on); i++)
    sigdelset(&awaited, not_passed_on[i]);
  sigprocmask(SIG_BLOCK, &awaited, &before);
  inbox mail = {.chosen = chosen, .folder = open_run_folder(chosen)};
  require_tools(chosen, path);

  pid_t program = fork();
  if (program < 0) give_up(EXIT_CANNOT_CHECK, "cannot start a process: %s", strerror(errno));
  if (!program) become_program(chosen, &before, path);
  free(path);
  int status = wait_for(program, &awaited, &mail);
  bool found = close_inbox(&mail, status != 0);
  // The driver may crash after writing a dump. That is the doing of this command, and not the
  // program's signal.
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV && mail.dumped) return EXIT_FOUND;
  if (WIFSIGNALED(status)) die_as_program_did(WTERMSIG(status));
  return WEXITSTATUS(status) ? WEXITSTATUS(status) : found ? EXIT_FOUND : 0;
}
