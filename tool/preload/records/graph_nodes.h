// What the driver does not tell about a graph's nodes: which call made each kernel node, and which
// graphs are the bodies of a conditional one.
#pragma once
#include "tool/preload/records/stacks.h"

typedef struct {
  stack_id stack;
  bool accused;          // As in a launch.
  const CUgraph *bodies; // The driver keeps this array for as long as the node lives.
  unsigned body_count;
} node_notes;

void note_node(CUgraphNode node, node_notes notes);
node_notes notes_of_node(CUgraphNode node); // They are all zero if there are none.

// Calls `visit` for each node of a graph, and before that for each node inside that one.
// `outer_node` is the node of `graph` itself that is or holds `node`.
typedef void node_visitor(CUgraphNode node, CUgraphNodeType type, CUgraphNode outer_node,
                          void *data);
void visit_nodes(CUgraph graph, node_visitor *visit, void *data);

// Call these before the driver destroys them, since it reuses their handles.
void forget_node(CUgraphNode node);
void forget_nodes_of(CUgraph graph);
