// Faults whose reports rest on arguments, buffers and callers. They need a real GPU.
#include "scenario.h"
#include <cublas_v2.h>

__global__ void gather(float *to, const float *from, const float *optional, int shift) {
  to[threadIdx.x] = from[threadIdx.x + shift] + (optional ? *optional : 0);
}

__attribute__((noinline)) static void launch_gather(float *to, const float *from, int shift) {
  gather<<<1, 32>>>(to, from, nullptr, shift);
}

SCENARIO(read_through_wrappers) {
  float *to = allocate<float>(32);
  float *from = allocate<float>(1024); // @allocated
  launch_gather(to, from, 0);          // @innocent
  launch_gather(to, from, 1000);       // @guilty
}

__global__ void sum_rows(const float *const *rows, float *sum, int column) { *sum = rows[0][column]; }

SCENARIO(read_through_a_table) {
  float *row = allocate<float>(128); // @row_allocated
  const float **rows = allocate<const float *>(1);
  cudaMemcpy(static_cast<void *>(rows), &row, sizeof row, cudaMemcpyDefault);
  sum_rows<<<1, 1>>>(rows, allocate<float>(1), 130);
}

__global__ void clear(double *values) { values[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

SCENARIO(write_past) { clear<<<3, 64>>>(allocate<double>(128)); }

__global__ void spill(int at) {
  __shared__ volatile int fixed[32];
  extern __shared__ volatile int added[];
  fixed[threadIdx.x] = 0;
  added[at] = fixed[0];
}

SCENARIO(shared) { spill<<<1, 1, 64>>>(1 << 20); }

// The linter's clang is too old for Thrust.
#ifdef __NVCC__
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
SCENARIO(in_thrust) { thrust::fill_n(thrust::cuda::par_nosync, allocate<int>(128), 256, 0); }
#endif

// cuBLAS's rules cannot see the pointers of a batch, which are on the device.
SCENARIO(in_cublas) {
  cublasHandle_t handle = nullptr;
  float one = 1, **matrices = allocate<float *>(1);
  cudaMemset(static_cast<void *>(matrices), 0, sizeof *matrices);
  cublasCreate(&handle);
  const cublasOperation_t n = CUBLAS_OP_N;
  cublasSgemmBatched(handle, n, n, 8, 8, 8, &one, matrices, 8, matrices, 8, &one, matrices, 8, 1); // @in_cublas
  cudaDeviceSynchronize();
}

static cudaGraphNode_t add_clear(cudaGraph_t graph, double *values) {
  void *arguments[] = {&values};
  cudaKernelNodeParams parameters = {reinterpret_cast<void *>(clear), 1, 1, 0, arguments, nullptr};
  cudaGraphNode_t node = nullptr;
  OK(cudaGraphAddKernelNode(&node, graph, nullptr, 0, &parameters));
  return node;
}

SCENARIO(in_a_conditional) {
  cudaGraph_t graph = nullptr;
  cudaGraphNode_t node = nullptr;
  cudaGraphExec_t exec = nullptr;
  cudaGraphNodeParams branch = {};
  branch.type = cudaGraphNodeTypeConditional;
  branch.conditional.type = cudaGraphCondTypeIf;
  branch.conditional.size = 1;
  OK(cudaGraphCreate(&graph, 0));
  OK(cudaGraphConditionalHandleCreate(&branch.conditional.handle, graph, 1, cudaGraphCondAssignDefault));
#if CUDART_VERSION >= 13000
  OK(cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &branch));
#else
  OK(cudaGraphAddNode(&node, graph, nullptr, 0, &branch));
#endif
  add_clear(branch.conditional.phGraph_out[0], nullptr); // @in_a_conditional
  OK(cudaGraphInstantiateWithFlags(&exec, graph, 0));
  cudaGraphLaunch(exec, nullptr);
}

SCENARIO(beside_a_disabled_node) {
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t exec = nullptr;
  OK(cudaGraphCreate(&graph, 0));
  cudaGraphNode_t disabled = add_clear(graph, nullptr);
  add_clear(graph, allocate<double>(1) + (1L << 36));
  OK(cudaGraphInstantiateWithFlags(&exec, graph, 0));
  OK(cudaGraphNodeSetEnabled(exec, disabled, 0));
  cudaGraphLaunch(exec, nullptr);
}
