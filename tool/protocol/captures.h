// What is known of the stream capture that a failed call ran into.
#pragma once
#include "tool/protocol/stacks.h"

#include <stdbool.h>

typedef struct {
  bool known;
  stack_index began_at;
  int mode;           // A CUstreamCaptureMode.
  int thread;         // The one that began it, as the kernel numbers them.
  int caller;         // The thread that made the failed call.
  bool on_its_stream; // The call was given the stream that is being captured.
  int others;         // How many more captures are under way.
} capture_facts;
