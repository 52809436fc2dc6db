// The ways to end a process that skip its exit handlers.
#include "tool/preload/incident/exit.h"
#include "tool/preload/incident/held.h"

#include <sys/syscall.h>
#include <unistd.h>

EXPORTED void _exit(int status) {
  wait_until_settled();
  note_exit_status(status, NULL);
  for (;;)
    syscall(SYS_exit_group, status);
}

EXPORTED void _Exit(int status) { _exit(status); }
