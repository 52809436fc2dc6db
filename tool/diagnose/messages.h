// The messages that head the reports which have no status. `cucheck explain` knows them too.
#pragma once

#define HANG_MESSAGE "a launch had not finished when the program was interrupted"
#define OVERRUN_MESSAGE "something wrote past the end of this allocation"
#define UNDERRUN_MESSAGE "something wrote before the start of this allocation"
#define FREED_ARGUMENT_MESSAGE "a kernel was given memory that had gone back to its pool"
#define LEAK_MESSAGE "memory had not been freed when the process ended"
#define HOST_TOUCHED_DEVICE_MESSAGE "the host touched device memory, which only the GPU can reach"
#define HOST_TOUCHED_FREED_MESSAGE "the host touched memory that CUDA had freed"
#define CRASH_IN_CALL_MESSAGE "the program crashed inside a CUDA call"
