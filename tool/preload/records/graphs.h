// The kernels that each executable graph would run if it were launched now. They are read from the
// driver, so it does not matter how the graph was built.
#pragma once
#include "tool/preload/records/launches.h"

// The caller holds the result, which is NULL if the graph is not known.
graph_contents *hold_contents(CUgraphExec exec);

void record_instantiation(CUgraphExec exec, CUgraph graph);
void forget_executable(CUgraphExec exec);

// Changes to an executable graph. A node is one of the graph that it was instantiated from.
void record_update(CUgraphExec exec, CUgraph graph);
void record_child_update(CUgraphExec exec, CUgraphNode node, CUgraph child);
void record_kernel_update(CUgraphExec exec, CUgraphNode node,
                          const CUDA_KERNEL_NODE_PARAMS *parameters, stack_id stack);
void record_enabling(CUgraphExec exec, CUgraphNode node, bool enabled);

// Gives the kernels of a copy the stacks of those that they were copied from.
void record_copy(CUgraph copy, CUgraph original);

// The latest kernel launches, newest first, and then the kernels of every executable graph.
void visit_recent_launches(launch_visitor *visit, void *data);
