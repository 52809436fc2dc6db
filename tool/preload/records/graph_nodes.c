#include "tool/preload/records/graph_nodes.h"

#include <search.h>
#include <stdlib.h>

typedef struct {
  CUgraphNode node;
  node_notes notes;
} noted_node;

static void *noted_nodes; // A tree, by handle.

static int compare_handles(const void *a, const void *b) {
  uintptr_t first = (uintptr_t)((const noted_node *)a)->node;
  uintptr_t second = (uintptr_t)((const noted_node *)b)->node;
  return (first > second) - (first < second);
}

static noted_node *find_noted(CUgraphNode node) {
  noted_node **found = tfind(&(noted_node){.node = node}, &noted_nodes, compare_handles);
  return found ? *found : NULL;
}

void note_node(CUgraphNode node, node_notes notes) {
  noted_node *fresh = malloc(sizeof *fresh);
  if (!fresh) return;
  fresh->node = node;
  lock_records();
  noted_node **kept = tsearch(fresh, &noted_nodes, compare_handles);
  if (kept) (*kept)->notes = notes;
  bool is_new = kept && *kept == fresh;
  unlock_records();
  if (!is_new) free(fresh);
}

node_notes notes_of_node(CUgraphNode node) {
  lock_records();
  const noted_node *noted = find_noted(node);
  node_notes notes = noted ? noted->notes : (node_notes){0};
  unlock_records();
  return notes;
}

typedef struct {
  node_visitor *visit;
  void *data;
} walk;

static void walk_graph(const walk *how, CUgraph graph, CUgraphNode outer_node);

static void walk_node(const walk *how, CUgraphNode node, CUgraphNode outer_node) {
  CUgraphNodeType type = CU_GRAPH_NODE_TYPE_EMPTY;
  CUgraph child = NULL;
  if (REAL(cuGraphNodeGetType)(node, &type)) return;
  if (type == CU_GRAPH_NODE_TYPE_GRAPH && !REAL(cuGraphChildGraphNodeGetGraph)(node, &child))
    walk_graph(how, child, outer_node);
  if (type == CU_GRAPH_NODE_TYPE_CONDITIONAL) {
    node_notes notes = notes_of_node(node);
    for (unsigned i = 0; i < notes.body_count; i++)
      walk_graph(how, notes.bodies[i], outer_node);
  }
  how->visit(node, type, outer_node, how->data);
}

static void walk_graph(const walk *how, CUgraph graph, CUgraphNode outer_node) {
  size_t count = 0;
  if (REAL(cuGraphGetNodes)(graph, NULL, &count) || !count) return;
  CUgraphNode *nodes = calloc(count, sizeof(CUgraphNode));
  if (nodes && !REAL(cuGraphGetNodes)(graph, nodes, &count))
    for (size_t i = 0; i < count; i++)
      walk_node(how, nodes[i], outer_node ? outer_node : nodes[i]);
  free(nodes);
}

void visit_nodes(CUgraph graph, node_visitor *visit, void *data) {
  walk_graph(&(walk){visit, data}, graph, NULL);
}

static void drop_notes(CUgraphNode node, CUgraphNodeType type, CUgraphNode outer_node, void *data) {
  (void)type, (void)outer_node, (void)data;
  lock_records();
  noted_node *noted = find_noted(node);
  if (noted) tdelete(noted, &noted_nodes, compare_handles);
  unlock_records();
  free(noted);
}

void forget_node(CUgraphNode node) { walk_node(&(walk){drop_notes, NULL}, node, node); }

void forget_nodes_of(CUgraph graph) { visit_nodes(graph, drop_notes, NULL); }
