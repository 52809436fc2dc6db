// Graphs. Their nodes run in the order in which they were added, whatever their dependencies.
#include "driver.h"

CUgraphNode add_node(CUgraph graph, work *contents) {
  CUgraphNode node = new_handle(NODE, sizeof *node);
  node->work = contents;
  if (graph->last)
    graph->last->next = node;
  else
    graph->first = node;
  graph->last = node;
  return node;
}

static CUgraph copy_graph(CUgraph graph) {
  CUgraph copy = new_handle(GRAPH, sizeof *copy);
  for (CUgraphNode each = graph->first; each; each = each->next) {
    CUgraphNode node =
        add_node(copy, each->work ? new_work(*each->work, each->work->payload) : NULL);
    node->original = each;
    if (each->child) node->child = copy_graph(each->child);
  }
  return copy;
}

static CUgraphNode copy_of(CUgraphNode original, CUgraph copy) {
  for (CUgraphNode each = copy->first; each; each = each->next) {
    if (each->original == original) return each;
    CUgraphNode nested = each->child ? copy_of(original, each->child) : NULL;
    if (nested) return nested;
  }
  return NULL;
}

static CUgraphNodeType type_of(CUgraphNode node) {
  static const CUgraphNodeType types[] = {
      [LAUNCH] = CU_GRAPH_NODE_TYPE_KERNEL,  [COPY] = CU_GRAPH_NODE_TYPE_MEMCPY,
      [FILL] = CU_GRAPH_NODE_TYPE_MEMSET,    [WAIT_FOR_VALUE] = CU_GRAPH_NODE_TYPE_BATCH_MEM_OP,
      [HOST_CALL] = CU_GRAPH_NODE_TYPE_HOST, [ALLOCATE] = CU_GRAPH_NODE_TYPE_MEM_ALLOC,
      [FREE] = CU_GRAPH_NODE_TYPE_MEM_FREE};
  return node->child ? CU_GRAPH_NODE_TYPE_GRAPH : types[node->work->kind];
}

static bool is_kernel_node(CUgraphNode node) {
  return is_handle(node, NODE) && type_of(node) == CU_GRAPH_NODE_TYPE_KERNEL;
}

static CUresult set_kernel(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS *parameters) {
  work *launch;
  if (!is_kernel_node(node)) return CUDA_ERROR_INVALID_VALUE;
  TRY(prepare_launch(parameters, &launch));
  free(node->work);
  node->work = launch;
  return CUDA_SUCCESS;
}

// With no array, this gives the number of nodes.
static CUresult list_nodes(CUgraph graph, CUgraphNode *nodes, size_t *count, size_t most) {
  if (!is_handle(graph, GRAPH)) return CUDA_ERROR_INVALID_VALUE;
  if (nodes && *count < most) most = *count;
  *count = 0;
  for (CUgraphNode each = graph->first; each && *count < most; each = each->next) {
    if (nodes) nodes[*count] = each;
    ++*count;
  }
  return CUDA_SUCCESS;
}

CUresult cuGraphCreate(CUgraph *graph, unsigned flags) {
  ENTER(NEEDS_INIT);
  *graph = new_handle(GRAPH, sizeof **graph);
  return CUDA_SUCCESS;
}

CUresult cuGraphDestroy(CUgraph graph) {
  ENTER(NEEDS_INIT);
  if (!is_handle(graph, GRAPH)) return CUDA_ERROR_INVALID_VALUE;
  end_handle(graph);
  return CUDA_SUCCESS;
}

CUresult cuGraphClone(CUgraph *clone, CUgraph graph) {
  ENTER(NEEDS_INIT);
  if (!is_handle(graph, GRAPH)) return CUDA_ERROR_INVALID_VALUE;
  *clone = copy_graph(graph);
  return CUDA_SUCCESS;
}

CUresult cuGraphNodeFindInClone(CUgraphNode *node, CUgraphNode original, CUgraph clone) {
  ENTER(NEEDS_INIT);
  *node = is_handle(clone, GRAPH) ? copy_of(original, clone) : NULL;
  return *node ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGraphAddKernelNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                              size_t count, const CUDA_KERNEL_NODE_PARAMS *parameters) {
  ENTER(NEEDS_HEALTH);
  work *launch;
  if (!is_handle(graph, GRAPH)) return CUDA_ERROR_INVALID_VALUE;
  TRY(prepare_launch(parameters, &launch));
  *node = add_node(graph, launch);
  return CUDA_SUCCESS;
}

CUresult cuGraphAddMemsetNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                              size_t count, const CUDA_MEMSET_NODE_PARAMS *given,
                              CUcontext context) {
  ENTER(NEEDS_HEALTH);
  if (!is_handle(graph, GRAPH) || !can_reach(context, given->dst)) return CUDA_ERROR_INVALID_VALUE;
  work fill = {.kind = FILL,
               .to = given->dst,
               .to_pitch = given->pitch,
               .width = given->width * given->elementSize,
               .height = given->height,
               .value = given->value,
               .value_size = given->elementSize};
  *node = add_node(graph, new_work(fill, NULL));
  return CUDA_SUCCESS;
}

CUresult cuGraphAddChildGraphNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                                  size_t count, CUgraph child) {
  ENTER(NEEDS_INIT);
  if (!is_handle(graph, GRAPH) || !is_handle(child, GRAPH)) return CUDA_ERROR_INVALID_VALUE;
  CUgraph copy = copy_graph(child);
  *node = add_node(graph, NULL);
  (*node)->child = copy;
  return CUDA_SUCCESS;
}

CUresult cuGraphChildGraphNodeGetGraph(CUgraphNode node, CUgraph *child) {
  ENTER(NEEDS_INIT);
  if (!is_handle(node, NODE) || !node->child) return CUDA_ERROR_INVALID_VALUE;
  *child = node->child;
  return CUDA_SUCCESS;
}

CUresult cuGraphGetNodes(CUgraph graph, CUgraphNode *nodes, size_t *count) {
  ENTER(NEEDS_INIT);
  return list_nodes(graph, nodes, count, SIZE_MAX);
}

CUresult cuGraphGetRootNodes(CUgraph graph, CUgraphNode *nodes, size_t *count) {
  ENTER(NEEDS_INIT);
  return list_nodes(graph, nodes, count, 1);
}

CUresult cuGraphNodeGetType(CUgraphNode node, CUgraphNodeType *type) {
  ENTER(NEEDS_INIT);
  if (!is_handle(node, NODE)) return CUDA_ERROR_INVALID_VALUE;
  *type = type_of(node);
  return CUDA_SUCCESS;
}

CUresult cuGraphKernelNodeGetParams(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS *parameters) {
  ENTER(NEEDS_INIT);
  if (!is_kernel_node(node)) return CUDA_ERROR_INVALID_VALUE;
  *parameters = node->work->launch;
  CUkernel kernel = parameters->kern;
  node->arguments = realloc(node->arguments, (kernel->parameter_count + 1) * sizeof(void *));
  for (size_t i = 0; i < kernel->parameter_count; i++)
    node->arguments[i] = node->work->payload + kernel->parameters[i].offset;
  parameters->kernelParams = node->arguments;
  return CUDA_SUCCESS;
}

CUresult cuGraphKernelNodeSetParams(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS *parameters) {
  ENTER(NEEDS_HEALTH);
  return set_kernel(node, parameters);
}

CUresult cuGraphInstantiateWithFlags(CUgraphExec *executable, CUgraph graph,
                                     unsigned long long flags) {
  ENTER(NEEDS_HEALTH);
  if (!is_handle(graph, GRAPH)) return CUDA_ERROR_INVALID_VALUE;
  *executable = new_handle(EXECUTABLE, sizeof **executable);
  (*executable)->graph = copy_graph(graph);
  return CUDA_SUCCESS;
}

CUresult cuGraphExecDestroy(CUgraphExec executable) {
  ENTER(NEEDS_INIT);
  if (!is_handle(executable, EXECUTABLE)) return CUDA_ERROR_INVALID_VALUE;
  end_handle(executable);
  return CUDA_SUCCESS;
}

CUresult cuGraphExecKernelNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                        const CUDA_KERNEL_NODE_PARAMS *parameters) {
  ENTER(NEEDS_HEALTH);
  if (!is_handle(executable, EXECUTABLE)) return CUDA_ERROR_INVALID_VALUE;
  return set_kernel(copy_of(node, executable->graph), parameters);
}

static bool have_same_nodes(CUgraph old, CUgraph new) {
  CUgraphNode left = old->first;
  CUgraphNode right = new->first;
  while (left && right && type_of(left) == type_of(right)) {
    if (left->child && !have_same_nodes(left->child, right->child)) return false;
    left = left->next;
    right = right->next;
  }
  return !left && !right;
}

// The executable's nodes go on answering to the handles of the graph that it was made from.
static void update_nodes(CUgraph old, CUgraph new) {
  CUgraphNode source = new->first;
  for (CUgraphNode each = old->first; each; each = each->next) {
    free(each->work);
    each->work = source->work ? new_work(*source->work, source->work->payload) : NULL;
    if (each->child) update_nodes(each->child, source->child);
    source = source->next;
  }
}

CUresult cuGraphExecUpdate(CUgraphExec executable, CUgraph graph,
                           CUgraphExecUpdateResultInfo *result) {
  ENTER(NEEDS_HEALTH);
  if (!is_handle(executable, EXECUTABLE) || !is_handle(graph, GRAPH))
    return CUDA_ERROR_INVALID_VALUE;
  if (!have_same_nodes(executable->graph, graph)) {
    *result = (CUgraphExecUpdateResultInfo){.result = CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED};
    return CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE;
  }
  update_nodes(executable->graph, graph);
  *result = (CUgraphExecUpdateResultInfo){.result = CU_GRAPH_EXEC_UPDATE_SUCCESS};
  return CUDA_SUCCESS;
}
