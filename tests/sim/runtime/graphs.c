// Graphs, whose handles are the driver's own.
#include "runtime.h"

static CUDA_KERNEL_NODE_PARAMS *translate(const struct cudaKernelNodeParams *given,
                                          CUfunction function, CUDA_KERNEL_NODE_PARAMS *into) {
  *into = (CUDA_KERNEL_NODE_PARAMS){.func = function,
                                    .gridDimX = given->gridDim.x,
                                    .gridDimY = given->gridDim.y,
                                    .gridDimZ = given->gridDim.z,
                                    .blockDimX = given->blockDim.x,
                                    .blockDimY = given->blockDim.y,
                                    .blockDimZ = given->blockDim.z,
                                    .sharedMemBytes = given->sharedMemBytes,
                                    .kernelParams = given->kernelParams,
                                    .extra = given->extra};
  return into;
}

static int get_parameters(cudaGraphNode_t node, struct cudaKernelNodeParams *into) {
  CUDA_KERNEL_NODE_PARAMS found;
  TRY(DRIVER(cuGraphKernelNodeGetParams)(node, &found));
  *into =
      (struct cudaKernelNodeParams){.func = (void *)host_function_of(found.kern),
                                    .gridDim = {found.gridDimX, found.gridDimY, found.gridDimZ},
                                    .blockDim = {found.blockDimX, found.blockDimY, found.blockDimZ},
                                    .sharedMemBytes = found.sharedMemBytes,
                                    .kernelParams = found.kernelParams};
  return cudaSuccess;
}

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *dependencies, size_t count,
                                   const struct cudaKernelNodeParams *given) {
  CUDA_KERNEL_NODE_PARAMS room;
  return WITH_FUNCTION(given->func,
                       DRIVER(cuGraphAddKernelNode)(node, graph, dependencies, count,
                                                    translate(given, function, &room)));
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node,
                                         const struct cudaKernelNodeParams *given) {
  CUDA_KERNEL_NODE_PARAMS room;
  return WITH_FUNCTION(given->func,
                       DRIVER(cuGraphKernelNodeSetParams)(node, translate(given, function, &room)));
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const struct cudaKernelNodeParams *given) {
  CUDA_KERNEL_NODE_PARAMS room;
  return WITH_FUNCTION(given->func, DRIVER(cuGraphExecKernelNodeSetParams)(
                                        executable, node, translate(given, function, &room)));
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, struct cudaKernelNodeParams *into) {
  return WITH_CONTEXT(get_parameters(node, into));
}

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags) {
  return WITH_CONTEXT(DRIVER(cuGraphCreate)(graph, flags));
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return WITH_CONTEXT(DRIVER(cuGraphDestroy)(graph));
}

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t graph) {
  return WITH_CONTEXT(DRIVER(cuGraphClone)(clone, graph));
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t *node, cudaGraphNode_t original,
                                     cudaGraph_t clone) {
  return WITH_CONTEXT(DRIVER(cuGraphNodeFindInClone)(node, original, clone));
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                       const cudaGraphNode_t *dependencies, size_t count,
                                       cudaGraph_t child) {
  return WITH_CONTEXT(DRIVER(cuGraphAddChildGraphNode)(node, graph, dependencies, count, child));
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
  return WITH_CONTEXT(DRIVER(cuGraphGetNodes)(graph, nodes, count));
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
  return WITH_CONTEXT(DRIVER(cuGraphGetRootNodes)(graph, nodes, count));
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *executable, cudaGraph_t graph,
                                          unsigned long long flags) {
  return WITH_CONTEXT(DRIVER(cuGraphInstantiateWithFlags)(executable, graph, flags));
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                 unsigned long long flags) {
  return cudaGraphInstantiateWithFlags(executable, graph, flags);
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *result) {
  CUgraphExecUpdateResultInfo *same = (CUgraphExecUpdateResultInfo *)result;
  return WITH_CONTEXT(DRIVER(cuGraphExecUpdate)(executable, graph, same));
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
  return WITH_CONTEXT(DRIVER(cuGraphExecDestroy)(executable));
}
