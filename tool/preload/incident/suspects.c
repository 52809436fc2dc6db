#include "tool/preload/incident/suspects.h"
#include "tool/preload/incident/launch_facts.h"
#include "tool/preload/records/addresses.h"
#include "tool/preload/records/progress.h"

static bool may_be(const launch *candidate, const char *kernel_name) {
  return !kernel_name || !candidate->kernel || !strcmp(candidate->kernel->name, kernel_name);
}

// Steps through what a launch may have run: itself, or the enabled kernels of its graph. Start with
// a position of 0.
static const launch *next_kernel(const launch *running, const char *kernel_name, size_t *position) {
  const graph_contents *graph = running->graph;
  if (!graph) return !(*position)++ && may_be(running, kernel_name) ? running : NULL;
  while (*position < graph->count) {
    const graph_kernel *each = &graph->kernels[(*position)++];
    if (!each->disabled && may_be(each->launch, kernel_name)) return each->launch;
  }
  return NULL;
}

static bool is_suspect(const launch *running, const char *kernel_name) {
  return !kernel_name || next_kernel(running, kernel_name, &(size_t){0});
}

bool are_all_accused(launch *const *running, int count, const char *kernel_name) {
  bool any = false;
  for (int i = 0; i < count; i++) {
    size_t position = 0;
    for (const launch *each; (each = next_kernel(running[i], kernel_name, &position));) {
      if (!each->accused && !running[i]->accused) return false;
      any = true;
    }
  }
  return any;
}

// A loop may put thousands of kernels into a graph. Those that one call made, and whose arguments
// lead to the same kinds of places, form a group, and its first stands for it.
typedef struct {
  const launch *first;
  size_t order;
  int size, alike; // `alike` leaves out those with the very arguments of the first.
  uint8_t places[MOST_PARAMETERS];
  cucheck__place worst;
} kernel_group;

static cucheck__place place_of_word(incident *scratch, uint64_t word, uint64_t as_of) {
  allocation live;
  if (!word) return CUCHECK__NULL;
  if (word <= UINT32_MAX) return CUCHECK__REACHABLE; // It is most likely a count.
  if (find_allocation(word, &live) && is_inside(&live, word) && live.device == scratch->device)
    return CUCHECK__REACHABLE;
  return describe_memory(scratch, word, as_of).pointer.place;
}

static kernel_group group_of_one(incident *scratch, const launch *member, uint64_t as_of) {
  kernel_group group = {.first = member, .size = 1};
  const parameter_layout *layout = member->kernel ? &member->kernel->layout : NULL;
  for (int i = 0; layout && i < layout->count; i++) {
    if (!may_be_pointer(layout, i)) continue;
    uint64_t word = member->words[layout->offset[i] / sizeof word];
    cucheck__place place = place_of_word(scratch, word, as_of);
    group.places[i] = (uint8_t)place;
    if (place > group.worst) group.worst = place;
  }
  return group;
}

static bool is_same_group(const kernel_group *a, const kernel_group *b) {
  return a->first->kernel == b->first->kernel && a->first->stack == b->first->stack &&
         !memcmp(a->places, b->places, sizeof a->places);
}

static size_t form_groups(kernel_group *groups, incident *scratch, const launch *graph,
                          const char *kernel_name) {
  size_t count = 0;
  size_t position = 0;
  for (const launch *each; (each = next_kernel(graph, kernel_name, &position));) {
    groups[count] = group_of_one(scratch, each, graph->number);
    groups[count].order = count;
    kernel_group *joined = groups;
    while (!is_same_group(joined, &groups[count]))
      joined++;
    if (joined == &groups[count]) {
      count++;
      continue;
    }
    joined->size++;
    joined->alike += !have_same_arguments(joined->first, each);
  }
  return count;
}

static int worst_first(const void *first, const void *second) {
  const kernel_group *a = first;
  const kernel_group *b = second;
  if (a->worst != b->worst) return a->worst > b->worst ? -1 : 1;
  return a->order < b->order ? -1 : 1;
}

static void export_groups(incident *into, launch_facts *graph_facts, const kernel_group *groups,
                          size_t count, uint64_t as_of, size_t room) {
  for (size_t i = 0; i < count; i++) {
    launch_facts *facts = i < room ? export_launch(into, groups[i].first, as_of) : NULL;
    if (!facts) {
      graph_facts->kernels_left_out += groups[i].size;
      continue;
    }
    facts->kind = GRAPH_KERNEL;
    facts->alike = groups[i].alike;
  }
}

// The command weighs the kernels, since it knows their types. This only decides which fit.
static void export_graph_kernels(incident *into, launch_facts *graph_facts, const launch *graph,
                                 const char *kernel_name, size_t room) {
  kernel_group *groups = calloc(graph->graph->count + 1, sizeof *groups);
  incident *scratch = calloc(1, sizeof *scratch);
  if (groups && scratch) {
    scratch->device = graph_facts->device;
    scratch->stack_count = MOST_STACKS - 1; // A full incident takes no time over stacks.
    size_t count = form_groups(groups, scratch, graph, kernel_name);
    qsort(groups, count, sizeof *groups, worst_first);
    export_groups(into, graph_facts, groups, count, graph->number, room);
  }
  free(groups);
  free(scratch);
}

static void export_suspect(incident *into, const launch *running, const char *kernel_name,
                           size_t room_for_kernels) {
  bool pushed = push_context(running->context);
  launch_facts *facts = export_launch(into, running, running->number);
  if (!facts) into->launches_left_out++;
  if (facts && running->graph)
    export_graph_kernels(into, facts, running, kernel_name, room_for_kernels);
  if (pushed) pop_context();
}

int count_suspects(launch *const *running, int count, const char *kernel_name) {
  int suspect_count = 0;
  for (int i = 0; i < count; i++)
    suspect_count += is_suspect(running[i], kernel_name);
  return suspect_count;
}

void export_suspects(incident *into, launch *const *running, int count, const char *kernel_name) {
  int suspect_count = count_suspects(running, count, kernel_name);
  size_t share = suspect_count ? (size_t)(MOST_LAUNCHES / suspect_count) : 0;
  for (int i = 0; i < count; i++)
    if (is_suspect(running[i], kernel_name))
      export_suspect(into, running[i], kernel_name, share ? share - 1 : 0);
  into->progress_incomplete = is_progress_incomplete();
}
