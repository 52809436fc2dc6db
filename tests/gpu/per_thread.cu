// Compiled with --default-stream per-thread, and linked to the other files without -rdc.
#include "scenario.h"

static __global__ void count(int *total, size_t index, size_t bound) {
  total[CUCHECK_INDEX(index, bound)]++; // @second_file
}

SCENARIO(guard_in_second_file) { SYNC_CHECK(count<<<2, 64>>>(allocate<int>(1), SIZE_MAX, 1)); }

SCENARIO(per_thread_capture) {
  int *total = allocate<int>(1), got = 0;
  cudaGraph_t graph;
  cudaGraphExec_t replay;
  SYNC_CHECK(cudaMemset(total, 0, sizeof *total));
  CHECK(cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal));
  CUCHECK_LAUNCH(count, 1, 1, 0, 0, total, 0, 1);
  SYNC_CHECK(count<<<1, 1>>>(total, 0, 1));
  CUCHECK_SYNC_STREAM(0, count<<<1, 1>>>(total, 0, 1));
  SYNC_CHECK();
  CHECK(cudaStreamEndCapture(0, &graph));
  CHECK(cudaGraphInstantiateWithFlags(&replay, graph, 0));
  for (int i = 0; i < 2; i++) CHECK(cudaGraphLaunch(replay, 0));
  CHECK(cudaMemcpy(&got, total, sizeof got, cudaMemcpyDeviceToHost));
  REQUIRE(got == 6);
}

SCENARIO(per_thread_null) {
  count<<<1, 1>>>(nullptr, 0, 1);
  CHECK(cudaStreamSynchronize(0));
}
