// Why the driver refused a launch.
#include "src/diagnose/shape.h"
#include "tool/diagnose/fault_ids.h"
#include "tool/diagnose/findings.h"
#include "tool/diagnose/launch_wording.h"

static void explain_residency(cucheck_report *report, const cucheck__shape *shape, int resident) {
  CUCHECK__SAY(report, CAUSE, not_resident,
               "a cooperative grid must be resident all at once; it has %lld blocks, and this "
               "device holds %d of them",
               cucheck__volume(&shape->grid), resident);
  CUCHECK__SAY(report, NEXT, shrink_grid, "launch at most %d blocks, and loop in the kernel",
               resident);
}

void explain_refused_launch(cucheck_report *report, incident_view *view) {
  const incident *posted = view->incident;
  const cucheck__shape *shape = &posted->launches[0].shape;
  bool breaks_limit = posted->has_limits && cucheck__explain_shape(report, shape, &posted->limits);
  if (!breaks_limit && posted->resident_blocks)
    explain_residency(report, shape, posted->resident_blocks);
  CUCHECK__SAY(report, NOTE, launch, "the launch was %s",
               describe_launch(view, &posted->launches[0]).text);
}
