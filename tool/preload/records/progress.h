// How far the GPU has got. Each launch is followed in its stream by a mark: a write of a rising
// count to host memory, which stays readable after a fault. So is each wait for an event, so that a
// launch which is held back can be told from one that has started.
#pragma once
#include "tool/preload/records/launches.h"

typedef struct queue queue;

// These two go around the driver's call that queues a launch, and keep other threads out of its
// stream meanwhile. The first returns NULL, which the second accepts, if it cannot follow it.
queue *begin_queueing(launch *next);
void end_queueing(queue *into, launch *last, bool queued);

// Call it after queueing anything that may hold back a stream's later work.
void mark_wait(context *owner, CUstream stream);

// Call it for a copy or a memset. The next launch of each stream gets a mark before it.
void note_transfer(void);

// Whether some launch could not be followed, so that the list below may lack it.
bool is_progress_incomplete(void);

// Gives the launches that have started and not finished, at most one for each stream, and returns
// how many. The caller holds them. It makes no call to the driver.
int hold_running_launches(launch *running[MOST_STREAMS]);

bool have_all_launches_finished(void); // It makes no call to the driver either.

void forget_progress_of(const context *destroyed);
