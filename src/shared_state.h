// What all files and linked libraries of a process share: the handler, and the launches since the
// last clean wait.
#pragma once
#include "facts.h"
#include "report.h"
#include "site.h"
#include "system.h"

enum { CUCHECK_HISTORY = 64, CUCHECK_DEVICES = 64 };

typedef struct {
  long lock, stopping, probing;
  cucheck_handler handler;
  void *user;
  unsigned long long handlers_entered; // and not left by returning
  int lost;                            // the first fatal status reported
  unsigned long long stopping_thread, failures, recorded;
  struct {
    unsigned long long launched, finished;
    char clean_file[160];
    int clean_line;
  } devices[CUCHECK_DEVICES];
  struct {
    unsigned long long thread;
    unsigned position;
  } log_readers[61];
  cucheck_launch launches[CUCHECK_HISTORY];
} cucheck_shared_state;

// The number changes with the layout, so libraries built with different versions never misread each
// other's.
#ifdef __ELF__ // after a plain declaration, mingw-w64 ignores selectany in C
extern cucheck_shared_state cucheck_shared_1;
#endif
CUCHECK_PROCESS_WIDE cucheck_shared_state cucheck_shared_1 CUCHECK_ZERO;

// Held for a few copies at a time. One that is never released was inherited through a fork, and is
// taken over.
CUCHECK_COLD cucheck_shared_state *cucheck_lock(void) {
  for (time_t start = 0; !cucheck_try_lock(&cucheck_shared_1.lock); cucheck_yield()) {
    if (!start) start = time(NULL);
    if (time(NULL) - start > 2) break;
  }
  return &cucheck_shared_1;
}
#define cucheck_unlock() cucheck_release(&cucheck_shared_1.lock)

// `handler` takes every report in place of stderr; NULL restores stderr.
CUCHECK_COLD void cucheck_set_handler(cucheck_handler handler, void *user) {
  cucheck_shared_state *state = cucheck_lock();
  state->handler = handler;
  state->user = user;
  cucheck_unlock();
}

// A site `literal` that fits is copied whole and taken apart only for a report, which saves 2% of a
// launch.
CUCHECK_HOT void cucheck_remember(const cucheck_launch *launch, const char *literal, size_t size) {
  cucheck_shared_state *state =
      cucheck_try_lock(&cucheck_shared_1.lock) ? &cucheck_shared_1 : cucheck_lock();
  cucheck_launch *kept = &state->launches[state->recorded++ % CUCHECK_HISTORY];
  if (literal) {
    memcpy(kept, launch, offsetof(cucheck_launch, file));
    memcpy(kept->text, literal, size);
  } else {
    *kept = *launch;
  }
  kept->number = ++state->devices[launch->device % CUCHECK_DEVICES].launched;
  kept->is_literal = literal != NULL;
  cucheck_unlock();
}

CUCHECK_COLD void cucheck_place_launch(cucheck_launch *launch, cucheck_site site) {
  launch->line = site.line;
  cucheck_copy(launch->file, sizeof launch->file, site.file, 1);
  cucheck_copy(launch->text, sizeof launch->text, site.text, 0);
}

CUCHECK_COLD void cucheck_remember_at(cucheck_launch *launch, cucheck_site site) {
  cucheck_place_launch(launch, site);
  cucheck_remember(launch, NULL, 0);
}

CUCHECK_COLD unsigned long long cucheck_launch_count(int device) {
  unsigned long long launched = cucheck_lock()->devices[device % CUCHECK_DEVICES].launched;
  cucheck_unlock();
  return launched;
}

// `launched` is the count from before the wait: other threads may have launched more since.
CUCHECK_COLD void cucheck_mark_clean(int device, unsigned long long launched, const char *file,
                                     int line) {
  cucheck_shared_state *state = cucheck_lock();
  device %= CUCHECK_DEVICES;
  if (launched >= state->devices[device].finished) {
    state->devices[device].finished = launched;
    state->devices[device].clean_line = line;
    cucheck_copy(state->devices[device].clean_file, sizeof state->devices->clean_file, file, 1);
  }
  cucheck_unlock();
}

// Copies the launch made `age` launches ago, if it is still kept and no clean wait has covered it.
CUCHECK_COLD int cucheck_recall(unsigned age, cucheck_launch *launch) {
  cucheck_shared_state *state = cucheck_lock();
  const cucheck_launch *kept = &state->launches[(state->recorded - 1 - age) % CUCHECK_HISTORY];
  *launch = *kept;
  if (kept->is_literal) cucheck_place_launch(launch, cucheck_read_site(kept->text));
  int pending = launch->number > state->devices[launch->device % CUCHECK_DEVICES].finished;
  cucheck_unlock();
  return pending;
}
