#include "tool/cli/witness.h"
#include "tool/cli/options.h"
#include "tool/cli/output.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t witness;
static int channel;

// Otherwise `pkill cucheck` would reach the witness too, and pass for a signal to the group.
static void change_name(char *last_word) {
  char *first_word = program_invocation_name;
  size_t size = (size_t)(last_word - first_word) + strlen(last_word);
  strncpy(first_word, "signal-witness", size);
  prctl(PR_SET_NAME, "signal-witness");
}

static _Noreturn void answer_questions(int socket) {
  // A scheduler signals a job's processes one by one, so the witness's turn may come a little late.
  const struct timespec patience = {.tv_nsec = 20L * 1000 * 1000};
  int number = 0;
  while (recv(socket, &number, sizeof number, 0) > 0) {
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    bool received = sigtimedwait(&only, NULL, &patience) == number;
    send(socket, &received, sizeof received, MSG_NOSIGNAL);
  }
  _exit(0);
}

void start_witness(char *last_word) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
    give_up(EXIT_CANNOT_CHECK, "cannot make a socket: %s", strerror(errno));
  witness = fork();
  if (witness < 0) give_up(EXIT_CANNOT_CHECK, "cannot start a process: %s", strerror(errno));
  if (!witness) {
    close(ends[0]);
    change_name(last_word);
    answer_questions(ends[1]);
  }
  close(ends[1]);
  channel = ends[0];
}

void stop_witness(void) {
  kill(witness, SIGKILL);
  waitpid(witness, NULL, 0);
}

bool was_sent_to_group(int signal_number) {
  // A witness that is still stopped has missed the signal that woke this process.
  siginfo_t stop = {0};
  waitid(P_PID, (id_t)witness, &stop, WSTOPPED | WNOHANG);
  if (stop.si_pid) kill(witness, SIGCONT);

  bool received = false;
  send(channel, &signal_number, sizeof signal_number, MSG_NOSIGNAL);
  recv(channel, &received, sizeof received, 0);
  return received && !stop.si_pid;
}
