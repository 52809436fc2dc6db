// A failure that the program tolerated stays in the runtime's last-error slot. Unless it is
// cleared, the program's own check of its next launch finds it. The slot cannot be seen from here,
// but a program that does no more work after that launch can.
#pragma once
#include "tool/preload/incident/post.h"

void note_tolerated_failure(receipt failure);

// Call it for each call that succeeds.
void note_progress(failure_kind kind);
