// What can be seen of the threads that the driver starts for itself.
#pragma once
#include <stdbool.h>

// They sleep while a kernel hangs. After a fault one works until it has gathered the dump, and
// nothing else shows that: every call answers as if the kernel were still running.
bool is_a_driver_thread_busy(void);
