#include "tool/preload/records/stacks.h"
#include "src/base/text.h"
#include "tool/preload/records/modules.h"

#include <limits.h>
#include <unwind.h>

enum { STACK_LIMIT = 1 << 15, SETS = 256, WAYS = 32, LARGEST_THREAD_STACK = 8 << 20 };

typedef struct {
  size_t depth;
  uintptr_t returns[MOST_FRAMES];
} stack;

// Unwinding takes as long as a launch. So a shortcut remembers where on the thread's stack each
// return address lay, and if all are still there, this is the same call again.
typedef struct {
  uintptr_t anchor;
  stack_id id;
  uint32_t distances[MOST_FRAMES]; // From the anchor.
} shortcut;

static stack stacks[STACK_LIMIT];
static _Atomic(code_location *) locations[STACK_LIMIT]; // Of each stack's calls.
static stack_id stack_count;
static stack_id ids_by_hash[2 * STACK_LIMIT];
static shortcut shortcuts[SETS][WAYS];

static uintptr_t mix(uintptr_t value) { return value * 0x9e3779b97f4a7c15 >> 32; }

typedef struct {
  stack frames;
  shortcut way_back;
  bool left_the_stack; // As a signal handler may, which has a stack of its own.
} unwinding;

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *frame, void *data) {
  unwinding *so_far = data;
  uintptr_t address = _Unwind_GetIP(frame);
  uintptr_t slot = _Unwind_GetCFA(frame) - sizeof address;
  bool is_unwinders_own = !so_far->frames.depth && slot < so_far->way_back.anchor;
  if (!address) return _URC_END_OF_STACK;
  if (is_unwinders_own) return _URC_NO_REASON;
  uintptr_t distance = slot - so_far->way_back.anchor;
  so_far->left_the_stack |= distance >= LARGEST_THREAD_STACK;
  so_far->way_back.distances[so_far->frames.depth] = (uint32_t)distance;
  so_far->frames.returns[so_far->frames.depth++] = address;
  return so_far->frames.depth < MOST_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

// It goes outward, since each return address that matches vouches for the frame around it.
static bool still_holds(const shortcut *way) {
  const stack *known = &stacks[way->id];
  for (size_t i = 0; i < known->depth; i++)
    if (*(const uintptr_t *)(way->anchor + way->distances[i]) != known->returns[i]) return false;
  return true;
}

static stack_id keep_once(const stack *found) {
  uintptr_t hash = 0;
  for (size_t i = 0; i < found->depth; i++)
    hash = mix(hash ^ found->returns[i]);
  stack_id *id = &ids_by_hash[hash % CUCHECK__COUNT(ids_by_hash)];
  while (*id && memcmp(&stacks[*id], found, sizeof *found) != 0)
    id = &ids_by_hash[++hash % CUCHECK__COUNT(ids_by_hash)];
  if (!*id && stack_count + 1 < STACK_LIMIT) {
    *id = ++stack_count;
    stacks[*id] = *found;
  }
  if (!*id) run_mailbox->process.stacks_unknown = true;
  return *id;
}

static stack_id take_shortcut(const shortcut set[WAYS], uintptr_t anchor) {
  stack_id id = 0;
  lock_records();
  for (int i = 0; i < WAYS && set[i].id && !id; i++)
    if (set[i].anchor == anchor && still_holds(&set[i])) id = set[i].id;
  unlock_records();
  return id;
}

// A return address may already belong to the next line, or the next function.
static void locate_calls(code_location *calls, const uintptr_t *returns, size_t depth) {
  for (size_t i = 0; i < depth; i++)
    calls[i] = locate_code(returns[i] - 1);
}

// This cannot wait for a report, since a plug-in may have been unloaded by then.
static void keep_locations(stack_id id) {
  if (!id || locations[id]) return;
  code_location *calls = calloc(stacks[id].depth + 1, sizeof *calls);
  if (!calls) return;
  locate_calls(calls, stacks[id].returns, stacks[id].depth);
  if (!atomic_compare_exchange_strong(&locations[id], &(code_location *){NULL}, calls)) free(calls);
}

static size_t located_depth(stack_id id) { return locations[id] ? stacks[id].depth : 0; }

__attribute__((noinline)) stack_id current_stack(uintptr_t hint) {
  uintptr_t anchor = (uintptr_t)__builtin_frame_address(0);
  shortcut *set = shortcuts[mix(anchor ^ hint << 8) % SETS];
  stack_id id = take_shortcut(set, anchor);
  if (id) return id;

  unwinding found = {.way_back.anchor = anchor};
  _Unwind_Backtrace(add_frame, &found);
  lock_records();
  id = keep_once(&found.frames);
  unlock_records();
  keep_locations(id);
  lock_records();
  found.way_back.id = id;
  if (id && !found.left_the_stack && still_holds(&found.way_back)) {
    memmove(set + 1, set, (WAYS - 1) * sizeof *set);
    set[0] = found.way_back;
  }
  unlock_records();
  return id;
}

static bool judge_library_use(stack_id id) {
  for (size_t i = located_depth(id); i--;) {
    code_identity outermost = identify_code(&locations[id][i]);
    if (outermost.owner != LIBRARY_CODE) continue;
    // Legacy cuBLAS allocates and frees on the program's behalf.
    return strcmp(outermost.function, "cublasAlloc") != 0 &&
           strcmp(outermost.function, "cublasFree") != 0;
  }
  return false;
}

bool made_by_library(stack_id id) {
  enum { NOT_JUDGED, BY_LIBRARY, BY_PROGRAM };
  static atomic_char verdicts[STACK_LIMIT];
  if (verdicts[id] == NOT_JUDGED) verdicts[id] = judge_library_use(id) ? BY_LIBRARY : BY_PROGRAM;
  return verdicts[id] == BY_LIBRARY;
}

bool is_cuda_code(uintptr_t address) {
  code_location location = locate_code(address);
  code_owner owner = identify_code(&location).owner;
  return owner != PROGRAM_CODE && owner != PLUMBING_CODE;
}

static int export_module(incident *into, const char *loaded_as) {
  char path[PATH_MAX];
  if (!realpath(loaded_as, path)) return -1;
  for (int i = 0; i < into->module_count; i++)
    if (!strcmp(into->modules[i], path)) return i;
  if (into->module_count == MOST_MODULES) return -1;
  cucheck__copy_path(into->modules[into->module_count], sizeof *into->modules, path);
  return into->module_count++;
}

static void export_frame(incident *into, call_stack *exported, const code_location *call) {
  code_identity code = identify_code(call);
  // What looked like the program's frames inside a library were those of a static one.
  if (code.owner == LIBRARY_CODE) memset(exported, 0, sizeof *exported);
  if (*code.function && !exported->depth)
    cucheck__copy(exported->library_call, sizeof exported->library_call, code.function);
  int module = code.owner == PROGRAM_CODE ? export_module(into, call->path) : -1;
  if (module < 0) return;
  exported->frames[exported->depth].module = module;
  exported->frames[exported->depth++].offset = call->offset;
}

static stack_index export_calls(incident *into, const code_location *calls, size_t depth) {
  if (!depth || into->stack_count + 1 == MOST_STACKS) return 0;
  call_stack *exported = memset(&into->stacks[into->stack_count + 1], 0, sizeof *exported);
  for (size_t i = 0; i < depth; i++)
    export_frame(into, exported, &calls[i]);
  for (int i = 1; i <= into->stack_count; i++)
    // NOLINTNEXTLINE(*-memory-comparison): the padding was cleared above.
    if (!memcmp(&into->stacks[i], exported, sizeof *exported)) return i;
  return ++into->stack_count;
}

stack_index export_stack(incident *into, stack_id id) {
  return export_calls(into, locations[id], located_depth(id));
}

stack_index export_frames(incident *into, const uintptr_t *returns, int depth) {
  code_location calls[MOST_FRAMES];
  size_t count = depth < MOST_FRAMES ? (size_t)depth : MOST_FRAMES;
  locate_calls(calls, returns, count);
  return export_calls(into, calls, count);
}
