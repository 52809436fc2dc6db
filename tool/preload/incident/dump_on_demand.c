#include "tool/preload/incident/dump_on_demand.h"
#include "tool/preload/incident/dump_pipe.h"
#include "tool/protocol/clock.h"

#include <fcntl.h>
#include <unistd.h>

bool request_dump(void) {
  char path[PATH_MAX];
  path_in_run_folder(path, TRIGGER_PREFIX);
  int trigger = open(path, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
  if (trigger < 0) return false;
  claim_dump();
  // The trigger stays open, or the driver's thread would spin on it and seem to be at work.
  return write(trigger, "1", 1) == 1;
}

bool wait_for_dump(double seconds) {
  double end = seconds_now() + seconds;
  while (!dump_written() && seconds_now() < end)
    usleep(1000);
  return dump_written();
}
