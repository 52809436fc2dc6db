#pragma once
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>

#define THREAD_OWN _Thread_local __attribute__((tls_model("initial-exec")))

// Starts a detached thread that takes none of the program's signals.
static inline bool start_thread(void *(*body)(void *), void *argument) {
  sigset_t all, before;
  pthread_t thread;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  bool started = !pthread_create(&thread, NULL, body, argument) && !pthread_detach(thread);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return started;
}
