// Calls that build, change and destroy graphs.
#include "tool/preload/hooks/hook.h"
#include "tool/preload/incident/incidents.h"
#include "tool/preload/records/graph_nodes.h"
#include "tool/preload/records/graphs.h"

static void note_kernel_node(CUgraphNode node) {
  note_node(node, (node_notes){.stack = current_stack(0)});
}

// A child graph node holds a copy of the graph that it was given.
static void note_child_node(CUgraphNode node, CUgraph original) {
  CUgraph copy = NULL;
  if (!REAL(cuGraphChildGraphNodeGetGraph)(node, &copy)) record_copy(copy, original);
}

static void note_any_node(CUgraphNode node, const CUgraphNodeParams *parameters) {
  if (parameters->type == CU_GRAPH_NODE_TYPE_KERNEL) note_kernel_node(node);
  if (parameters->type == CU_GRAPH_NODE_TYPE_GRAPH) note_child_node(node, parameters->graph.graph);
  if (parameters->type == CU_GRAPH_NODE_TYPE_CONDITIONAL)
    note_node(node, (node_notes){.bodies = parameters->conditional.phGraph_out,
                                 .body_count = parameters->conditional.size});
}

static CUresult on_add_kernel(driver_call *call) {
  CUresult status = watch(call);
  if (!status) note_kernel_node(*ARGUMENT(call, 0, CUgraphNode *));
  return status;
}

static CUresult on_set_kernel(driver_call *call) {
  CUresult status = watch(call);
  if (!status) note_kernel_node(ARGUMENT(call, 0, CUgraphNode));
  return status;
}

static CUresult on_add_child(driver_call *call) {
  CUresult status = watch(call);
  if (!status) note_child_node(*ARGUMENT(call, 0, CUgraphNode *), ARGUMENT(call, 4, CUgraph));
  return status;
}

// The variant is the position of the node's parameters.
static CUresult on_add_node(driver_call *call) {
  CUresult status = watch(call);
  if (!status)
    note_any_node(*ARGUMENT(call, 0, CUgraphNode *),
                  ARGUMENT(call, call->hook->variant, const CUgraphNodeParams *));
  return status;
}

static CUresult on_set_node(driver_call *call) {
  CUresult status = watch(call);
  if (!status)
    note_any_node(ARGUMENT(call, 0, CUgraphNode), ARGUMENT(call, 1, const CUgraphNodeParams *));
  return status;
}

static CUresult on_clone(driver_call *call) {
  CUresult status = watch(call);
  if (!status) record_copy(*ARGUMENT(call, 0, CUgraph *), ARGUMENT(call, 1, CUgraph));
  return status;
}

static CUresult on_destroy_node(driver_call *call) {
  forget_node(ARGUMENT(call, 0, CUgraphNode));
  return watch(call);
}

static CUresult on_destroy_graph(driver_call *call) {
  forget_nodes_of(ARGUMENT(call, 0, CUgraph));
  return watch(call);
}

static CUresult on_instantiate(driver_call *call) {
  CUresult status = watch(call);
  if (!status) record_instantiation(*ARGUMENT(call, 0, CUgraphExec *), ARGUMENT(call, 1, CUgraph));
  return status;
}

// Programs try an update, and instantiate the graph again if it is refused.
static CUresult on_update(driver_call *call) {
  CUresult status = watch_for_fault(call);
  if (!status) record_update(ARGUMENT(call, 0, CUgraphExec), ARGUMENT(call, 1, CUgraph));
  return status;
}

enum { KERNEL_PARAMETERS, CHILD_GRAPH, ANY_NODE_PARAMETERS, ENABLING };

static void record_node_update(CUgraphExec exec, CUgraphNode node, int change, void *value) {
  const CUgraphNodeParams *any = value;
  if (change == KERNEL_PARAMETERS)
    record_kernel_update(exec, node, value, current_stack(0));
  else if (change == CHILD_GRAPH)
    record_child_update(exec, node, value);
  else if (change == ENABLING)
    record_enabling(exec, node, (unsigned)(uintptr_t)value);
  else if (any->type == CU_GRAPH_NODE_TYPE_KERNEL)
    record_kernel_update(exec, node, (const void *)&any->kernel, current_stack(0));
  else if (any->type == CU_GRAPH_NODE_TYPE_GRAPH)
    record_child_update(exec, node, any->graph.graph);
}

static CUresult on_update_node(driver_call *call) {
  CUresult status = watch(call);
  if (!status)
    record_node_update(ARGUMENT(call, 0, CUgraphExec), ARGUMENT(call, 1, CUgraphNode),
                       call->hook->variant, ARGUMENT(call, 2, void *));
  return status;
}

static CUresult on_destroy_executable(driver_call *call) {
  forget_executable(ARGUMENT(call, 0, CUgraphExec));
  return watch(call);
}

HOOK(cuGraphAddKernelNode, on_add_kernel, 0)
HOOK(cuGraphAddKernelNode_v2, on_add_kernel, 0)
HOOK(cuGraphKernelNodeSetParams, on_set_kernel, 0)
HOOK(cuGraphKernelNodeSetParams_v2, on_set_kernel, 0)
HOOK(cuGraphAddChildGraphNode, on_add_child, 0)
HOOK(cuGraphAddNode, on_add_node, 4)
HOOK(cuGraphAddNode_v2, on_add_node, 5)
HOOK(cuGraphNodeSetParams, on_set_node, 0)
HOOK(cuGraphAddDependencies, watch, 0)
HOOK(cuGraphAddDependencies_v2, watch, 0)
HOOK(cuGraphClone, on_clone, 0)
HOOK(cuGraphDestroyNode, on_destroy_node, 0)
HOOK(cuGraphDestroy, on_destroy_graph, 0)

HOOK(cuGraphInstantiate, on_instantiate, 0)
HOOK(cuGraphInstantiate_v2, on_instantiate, 0)
HOOK(cuGraphInstantiateWithFlags, on_instantiate, 0)
HOOK_ASYNC(cuGraphInstantiateWithParams, on_instantiate, 0)
HOOK(cuGraphExecUpdate, on_update, 0)
HOOK(cuGraphExecUpdate_v2, on_update, 0)
HOOK(cuGraphExecKernelNodeSetParams, on_update_node, KERNEL_PARAMETERS)
HOOK(cuGraphExecKernelNodeSetParams_v2, on_update_node, KERNEL_PARAMETERS)
HOOK(cuGraphExecChildGraphNodeSetParams, on_update_node, CHILD_GRAPH)
HOOK(cuGraphExecNodeSetParams, on_update_node, ANY_NODE_PARAMETERS)
HOOK(cuGraphNodeSetEnabled, on_update_node, ENABLING)
HOOK(cuGraphExecDestroy, on_destroy_executable, 0)
