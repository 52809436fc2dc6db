// Finds the faults of a program that ends without waiting for the GPU.
#pragma once
#include "tool/preload/real/call.h"

// Call once a context exists, so that the handler runs before the driver's own shuts it down.
void settle_at_exit(void);
void wait_until_settled(void);
