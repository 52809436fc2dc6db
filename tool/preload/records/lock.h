// The one lock of all records. It is never held across a call to the driver or the dynamic loader,
// which have locks of their own.
#pragma once

void lock_records(void);
void unlock_records(void);
