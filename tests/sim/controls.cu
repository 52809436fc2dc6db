// The rules and controls that only the simulated CUDA has.
#include "sim.h"
#include "steps.h"

#include <cstdlib>
#include <unistd.h>

__global__ void use(char *) {}

static char *allocate() {
  char *memory = nullptr;
  OK(cudaMalloc(&memory, 100));
  return memory;
}

static cudaStream_t independent_stream() {
  cudaStream_t stream = nullptr;
  OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return stream;
}

CASE(other_device_needs_peer_access) {
  char *first = allocate();
  OK(cudaSetDevice(1));
  OK(cudaMemcpy(allocate(), first, 100, cudaMemcpyDeviceToDevice));
  OK(cudaDeviceEnablePeerAccess(0, 0));
  use<<<1, 1>>>(first + 100);
  OK(cudaDeviceSynchronize());
  OK(cudaDeviceDisablePeerAccess(0));
  use<<<1, 1>>>(first);
  EXPECT(cudaErrorIllegalAddress, cudaDeviceSynchronize());
  OK(cudaSetDevice(0));
  OK(cudaDeviceSynchronize());
}

CASE(wait_runs_only_what_it_needs) {
  cudaStream_t first = independent_stream();
  cudaStream_t second = independent_stream();
  cudaEvent_t event;
  OK(cudaEventCreate(&event));
  sim_next_launch_ends_with(cudaErrorAssert);
  use<<<1, 1, 0, first>>>(nullptr);
  OK(cudaEventRecord(event, first));
  use<<<1, 1, 0, second>>>(nullptr);
  OK(cudaStreamSynchronize(second));
  OK(cudaStreamWaitEvent(second, event, 0));
  EXPECT(cudaErrorNotReady, cudaStreamQuery(second));
  OK(cudaPeekAtLastError());
  EXPECT(cudaErrorAssert, cudaStreamQuery(second));
  EXPECT(1, sim_waits());
}

CASE(fault_ends_a_hang_and_drops_later_work) {
  char *memory = allocate();
  cudaStream_t stream = independent_stream();
  sim_next_launch_ends_with(SIM_NEVER_ENDS);
  use<<<1, 1>>>(nullptr);
  OK(cudaMemsetAsync(memory, 1, 1, stream));
  sim_next_launch_ends_with(cudaErrorIllegalAddress);
  use<<<1, 1, 0, stream>>>(nullptr);
  OK(cudaMemsetAsync(memory, 2, 1, stream));
  EXPECT(cudaErrorIllegalAddress, cudaDeviceSynchronize());
  EXPECT(1, *(char *)sim_device_bytes(memory));
}

CASE(fault_by_name) {
  setenv("SIM_FAULT", "use:2:716", 1);
  use<<<1, 1>>>(nullptr);
  OK(cudaDeviceSynchronize());
  use<<<1, 1>>>(nullptr);
  EXPECT(cudaErrorMisalignedAddress, cudaDeviceSynchronize());
}

CASE(dump_delays_the_fault) {
  char dump[256];
  snprintf(dump, sizeof dump, "%s/dump", getenv("SCRATCH"));
  setenv("CUDA_ENABLE_COREDUMP_ON_EXCEPTION", "1", 1);
  setenv("CUDA_COREDUMP_FILE", dump, 1);
  sim_next_launch_ends_with(cudaErrorIllegalAddress);
  use<<<1, 1>>>(nullptr);
  OK(cudaDeviceSynchronize());
  use<<<1, 1>>>(nullptr);
  sim_run_queued_work();
  OK(access(dump, F_OK));
  usleep(30000);
  EXPECT(cudaErrorIllegalAddress, cudaDeviceSynchronize());
}

CASE(chosen_calls_fail) {
  void *memory;
  sim_fail_call("cuMemAlloc", 2, cudaErrorUnknown, false);
  OK(cudaMalloc(&memory, 1));
  EXPECT(cudaErrorUnknown, cudaMalloc(&memory, 1));
  OK(cudaMalloc(&memory, 1));
  EXPECT(3, sim_calls());
  sim_fail_call(nullptr, 1, cudaErrorUnknown, true);
  EXPECT(cudaErrorUnknown, cudaFree(memory));
  EXPECT(cudaErrorUnknown, cudaFree(memory));
  sim_unload_runtime();
  EXPECT(cudaErrorCudartUnloading, cudaFree(memory));
}

static void host_kernel(int, char *) {}

CASE(host_function_as_kernel) {
  const size_t sizes[] = {sizeof(int), sizeof(char *), 0};
  sim_define_kernel((void *)host_kernel, "_Z11host_kerneliPc", sizes);
  int count = 1;
  char *memory = allocate();
  void *arguments[] = {&count, &memory};
  OK(cudaFree(memory));
  OK(cudaLaunchKernel((void *)host_kernel, 1, 1, arguments, 0, nullptr));
  EXPECT(cudaErrorIllegalAddress, cudaDeviceSynchronize());
}
