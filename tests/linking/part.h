// The half of a program that may be in another file, language or library. Both halves are written
// in what C and C++ have in common.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

// Fails one check that goes on, and then queues a kernel that will fault.
__attribute__((visibility("default"))) void run_part(void);

#ifdef __cplusplus
}
#endif
