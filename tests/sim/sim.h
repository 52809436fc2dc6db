// The controls of a simulated CUDA: a driver (libcuda.so.1) and a runtime (libcudart.so) with two
// devices. Kernels do not run. Queued work completes only when something waits for it.
//
// A kernel faults, and its context is lost, when its turn comes and one of these holds:
//   - An 8-byte parameter points to device memory that is freed, or that its device cannot reach.
//     A pointer to the end of a reachable allocation is allowed.
//   - SIM_FAULT=NAME[:N[:STATUS]] is set, and this is the Nth run (by default the first) of a
//     kernel whose mangled name contains NAME. The status is 700 by default.
//   - sim_next_launch_ends_with chose it.
//
// The other variables are:
//   SIM_HANG=NAME                   Kernels whose mangled names contain NAME never end.
//   SIM_FAIL=FUNCTION:N:STATUS[+]   As sim_fail_call, in each thread. The + makes it persistent.
//   SIM_DEVICES=N                   There are 0, 1 or 2 devices.
//   SIM_MEMORY_MIB=N                Each device has this much memory, and not 8 GiB.
//   SIM_PAGEABLE=1                  The devices say that they can reach all host memory.
//   SIM_DUMP=FILE                   A core dump begins with this file, and is not all zeros.
#pragma once
#include <cuda_runtime_api.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { SIM_MOST_DEVICES = 2, SIM_NEVER_ENDS = -1 };

// Acts as a runtime call that ends with this status, which becomes the last error.
cudaError_t sim_call(cudaError_t status);

// From now on the runtime answers cudaErrorCudartUnloading. It also unloads by itself at exit.
void sim_unload_runtime(void);

// Makes a host function launchable, for programs that nvcc does not compile. `sizes` lists the
// parameters' sizes and ends with 0. The name should be mangled, and must outlive the kernel.
void sim_define_kernel(const void *function, const char *name, const size_t *sizes);

// Gives the current context, or else device 0's, a sticky fault at once. Zero takes it away.
void sim_set_fault(int status);

// This thread's next accepted launch ends with this fault when it runs, or is SIM_NEVER_ENDS.
void sim_next_launch_ends_with(int status);

// Runs all queued work that can run, as the passing of time would. No call notices a fault.
void sim_run_queued_work(void);

// Makes this thread's Nth call from now (counted from 1) fail, and if `persistently` all later ones
// too. `function`, such as "cuMemCreate", counts only its calls; NULL counts every call to either
// layer, including those that the runtime makes. An `nth` of 0 ends the failures.
void sim_fail_call(const char *function, long nth, int status, bool persistently);

// The calls that were counted since sim_fail_call, and the times that this thread has waited.
long sim_calls(void);
long sim_waits(void);

// Where the host can read and write the byte at a device address, or NULL if nothing is mapped.
void *sim_device_bytes(const void *address);

#ifdef __cplusplus
}
#endif
