// With dumps armed, the driver lets a faulting kernel end as if all were well, and the error comes
// up to half a second after the dump. But the mark behind that kernel waits for the dump, and so
// does every wait that covers it. So no call can claim success before the dump is known of here.
#pragma once
#include "tool/preload/real/call.h"

// Starts the thread that receives the dump, unless it runs already. Returns false if it cannot.
bool watch_for_dump(void);

// Returns 0 at once if no dump has begun. Otherwise it waits for the driver's error, and returns
// it.
CUresult await_late_fault(void);

// The stream runs on after a dump, so a blocking copy would put garbage over the host's good data
// before it failed. This waits for what the copy would wait for, and returns any fault in it.
CUresult await_fault_before_copy(const driver_call *call, CUdeviceptr destination);

// Runs a hook's handler, and returns the status that the call would have had without dumps.
CUresult run_handler(driver_call *call);
