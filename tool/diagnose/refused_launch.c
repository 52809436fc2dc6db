// Why the driver refused a launch.
#include "tool/diagnose/findings.h"
#include "src/diagnose/shape.h"

void explain_refused_launch(cucheck_report *report, incident_view *view) {
  const incident *posted = view->incident;
  const launch_facts *launch = posted->launches;
  const long long *grid = launch->shape.grid.side;
  if (posted->has_limits && cucheck__explain_shape(report, &launch->shape, &posted->limits)) {
    report->message = cucheck__status_text(CUCHECK_CUDA, cudaErrorInvalidConfiguration);
  } else if (posted->resident_blocks) {
    cucheck__say(report, CUCHECK_CAUSE, "not_resident",
                 "a cooperative grid must be resident all at once; it has %lld blocks, and this "
                 "device holds %d of them",
                 grid[0] * grid[1] * grid[2], posted->resident_blocks);
    cucheck__say(report, CUCHECK_NEXT, "shrink_grid",
                 "launch at most %d blocks, and loop in the kernel", posted->resident_blocks);
  }
  cucheck__say(report, CUCHECK_NOTE, "launch", "the launch was %s", describe_launch(launch).text);
}
