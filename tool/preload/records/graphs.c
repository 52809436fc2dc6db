#include "tool/preload/records/graphs.h"
#include "tool/preload/records/graph_nodes.h"

#include <stdlib.h>
#include <string.h>

typedef struct executable {
  CUgraphExec handle;
  graph_contents *contents;
  LIST_ENTRY(executable) in_list;
} executable;

enum { BUCKETS = 1021 };
static LIST_HEAD(executable_list, executable) executables[BUCKETS];

static struct executable_list *bucket_of(CUgraphExec handle) {
  return &executables[(uintptr_t)handle % BUCKETS];
}

static executable *find_executable(CUgraphExec handle) {
  executable *each = LIST_FIRST(bucket_of(handle));
  while (each && each->handle != handle)
    each = LIST_NEXT(each, in_list);
  return each;
}

static graph_contents *new_contents(size_t capacity) {
  graph_contents *fresh = calloc(1, sizeof *fresh + capacity * sizeof *fresh->kernels);
  if (fresh) atomic_init(&fresh->holders, 1);
  return fresh;
}

// The oldest version of the parameters ends before `kern`, but it always has a `func`.
static launch *describe_node(const CUDA_KERNEL_NODE_PARAMS *node, stack_id stack) {
  launch_request request = {.function = node->func ? node->func : (CUfunction)node->kern,
                            .grid = {node->gridDimX, node->gridDimY, node->gridDimZ},
                            .block = {node->blockDimX, node->blockDimY, node->blockDimZ},
                            .shared = node->sharedMemBytes,
                            .parameters = node->kernelParams,
                            .extra = node->extra};
  launch *described = new_kernel_launch(&request);
  if (described) described->stack = stack;
  return described;
}

static void count_kernel(CUgraphNode node, CUgraphNodeType type, CUgraphNode outer_node,
                         void *count) {
  (void)node, (void)outer_node;
  if (type == CU_GRAPH_NODE_TYPE_KERNEL) ++*(size_t *)count;
}

static void add_kernel(CUgraphNode node, CUgraphNodeType type, CUgraphNode outer_node,
                       void *contents) {
  graph_contents *into = contents;
  CUDA_KERNEL_NODE_PARAMS parameters = {0};
  if (type != CU_GRAPH_NODE_TYPE_KERNEL) return;
  // A node that cannot be read stays in the list, as a kernel of which nothing is known.
  if (REAL(cuGraphKernelNodeGetParams)(node, &parameters))
    parameters = (CUDA_KERNEL_NODE_PARAMS){0};
  node_notes notes = notes_of_node(node);
  launch *described = describe_node(&parameters, notes.stack);
  if (!described) return;
  described->accused = notes.accused;
  into->kernels[into->count++] = (graph_kernel){node, outer_node, false, described};
}

static graph_contents *read_contents(CUgraph graph) {
  size_t count = 0;
  visit_nodes(graph, count_kernel, &count);
  graph_contents *contents = new_contents(count);
  if (contents) visit_nodes(graph, add_kernel, contents);
  return contents;
}

graph_contents *hold_contents(CUgraphExec exec) {
  lock_records();
  const executable *known = find_executable(exec);
  graph_contents *contents = known ? known->contents : NULL;
  if (contents) contents->holders++;
  unlock_records();
  return contents;
}

void forget_executable(CUgraphExec exec) {
  lock_records();
  executable *known = find_executable(exec);
  if (known) LIST_REMOVE(known, in_list);
  unlock_records();
  if (known) release_graph(known->contents);
  free(known);
}

void record_instantiation(CUgraphExec exec, CUgraph graph) {
  forget_executable(exec);
  executable *fresh = malloc(sizeof *fresh);
  if (!fresh) return;
  fresh->handle = exec;
  fresh->contents = read_contents(graph);
  lock_records();
  LIST_INSERT_HEAD(bucket_of(exec), fresh, in_list);
  unlock_records();
}

static graph_contents *copy_contents(const graph_contents *original) {
  graph_contents *copy = new_contents(original->count);
  if (!copy) return NULL;
  copy->count = original->count;
  memcpy(copy->kernels, original->kernels, copy->count * sizeof *copy->kernels);
  for (size_t i = 0; i < copy->count; i++)
    hold_launch(copy->kernels[i].launch);
  return copy;
}

// A change does not reach launches that are already queued, so those keep the old contents.
static graph_contents *contents_to_change(CUgraphExec exec) {
  executable *known = find_executable(exec);
  if (!known || !known->contents) return NULL;
  if (known->contents->holders > 1) {
    graph_contents *shared = known->contents;
    known->contents = copy_contents(shared);
    release_graph(shared);
  }
  return known->contents;
}

static void replace_kernel(graph_kernel *changed, launch *replacement) {
  release_launch(changed->launch);
  changed->launch = hold_launch(replacement);
}

// The new graph has the topology of the old, so their kernels are paired in order. With an
// `outer_node`, only those inside it are.
static void replace_kernels(CUgraphExec exec, CUgraphNode outer_node, CUgraph graph) {
  graph_contents *update = read_contents(graph);
  if (!update) {
    forget_executable(exec);
    return;
  }
  lock_records();
  graph_contents *contents = contents_to_change(exec);
  for (size_t i = 0, used = 0; contents && i < contents->count && used < update->count; i++)
    if (!outer_node || contents->kernels[i].outer_node == outer_node)
      replace_kernel(&contents->kernels[i], update->kernels[used++].launch);
  unlock_records();
  release_graph(update);
}

void record_update(CUgraphExec exec, CUgraph graph) { replace_kernels(exec, NULL, graph); }

void record_child_update(CUgraphExec exec, CUgraphNode node, CUgraph child) {
  replace_kernels(exec, node, child);
}

static graph_kernel *kernel_to_change(CUgraphExec exec, CUgraphNode node) {
  graph_contents *contents = contents_to_change(exec);
  for (size_t i = 0; contents && i < contents->count; i++)
    if (contents->kernels[i].node == node) return &contents->kernels[i];
  return NULL;
}

void record_kernel_update(CUgraphExec exec, CUgraphNode node,
                          const CUDA_KERNEL_NODE_PARAMS *parameters, stack_id stack) {
  launch *update = describe_node(parameters, stack);
  if (!update) {
    forget_executable(exec);
    return;
  }
  lock_records();
  graph_kernel *changed = kernel_to_change(exec, node);
  if (changed) replace_kernel(changed, update);
  unlock_records();
  release_launch(update);
}

void record_enabling(CUgraphExec exec, CUgraphNode node, bool enabled) {
  lock_records();
  graph_kernel *changed = kernel_to_change(exec, node);
  if (changed) changed->disabled = !enabled;
  unlock_records();
}

void record_copy(CUgraph copy, CUgraph original) {
  graph_contents *to = read_contents(copy);
  graph_contents *from = read_contents(original);
  for (size_t i = 0; to && from && i < to->count && i < from->count; i++) {
    if (have_same_arguments(to->kernels[i].launch, from->kernels[i].launch))
      note_node(to->kernels[i].node, notes_of_node(from->kernels[i].node));
  }
  release_graph(to);
  release_graph(from);
}

static void visit_kernels(const graph_contents *contents, launch_visitor *visit, void *data) {
  for (size_t i = 0; contents && i < contents->count; i++)
    if (!contents->kernels[i].disabled) visit(contents->kernels[i].launch, data);
}

void visit_recent_launches(launch_visitor *visit, void *data) {
  visit_latest_launches(visit, data);
  lock_records();
  for (int i = 0; i < BUCKETS; i++)
    for (executable *each = LIST_FIRST(&executables[i]); each; each = LIST_NEXT(each, in_list))
      visit_kernels(each->contents, visit, data);
  unlock_records();
}
