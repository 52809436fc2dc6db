#include "tool/preload/incident/launch_facts.h"
#include "src/base/text.h"
#include "tool/preload/records/addresses.h"

// A word just past a live allocation may be an end pointer, whatever else lies or lay there.
static void rank_end_pointers(launch_facts *facts, int word_count) {
  for (int i = 0; i < word_count; i++) {
    cucheck__pointer *pointer = &facts->memory[i].pointer;
    allocation before;
    if (pointer->place == CUCHECK__REACHABLE || !find_allocation(pointer->address - 1, &before) ||
        before.base + before.size != pointer->address)
      continue;
    pointer->place =
        cucheck__rank_end_pointer(pointer->address, before.base, facts->words, word_count);
  }
}

static void export_arguments(incident *into, launch_facts *facts, const launch *source,
                             uint64_t as_of) {
  size_t bytes = parameter_bytes(source->kernel);
  int word_count = (int)(bytes / sizeof *facts->words);
  facts->layout = source->kernel->layout;
  memcpy(facts->words, source->words, bytes);
  for (int i = 0; i < word_count; i++)
    facts->memory[i] = describe_memory(into, facts->words[i], as_of);
  rank_end_pointers(facts, word_count);
}

launch_facts *export_launch(incident *into, const launch *source, uint64_t as_of) {
  if (into->launch_count == MOST_LAUNCHES) return NULL;
  launch_facts *facts = &into->launches[into->launch_count++];
  facts->kind = source->is_graph ? GRAPH_LAUNCH : KERNEL_LAUNCH;
  facts->stack = export_stack(into, source->stack);
  if (REAL(cuCtxGetDevice)(&facts->device)) facts->device = into->device;
  facts->shape.shared = source->shared;
  for (int axis = 0; axis < 3; axis++) {
    facts->shape.grid.side[axis] = source->grid[axis];
    facts->shape.block.side[axis] = source->block[axis];
  }
  if (!source->kernel) return facts;
  cucheck__copy(facts->kernel, sizeof facts->kernel, source->kernel->name);
  facts->static_shared = source->kernel->static_shared;
  export_arguments(into, facts, source, as_of);
  return facts;
}
