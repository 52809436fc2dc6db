#include "tool/preload/records/stacks.h"
#include "src/base/text.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <unistd.h>
#include <unwind.h>

enum { STACK_LIMIT = 1 << 15, SETS = 512, WAYS = 8 };

typedef struct {
  uintptr_t depth, returns[MOST_FRAMES];
} stack;

// Unwinding takes microseconds, as long as a launch. So remember where on the stack each return
// address lay: if all are still there, this is the same call again.
typedef struct {
  uintptr_t anchor;
  stack_id id;
  uint32_t distance[MOST_FRAMES];
} shortcut;

static stack stacks[STACK_LIMIT];
static stack_id stack_count, by_hash[2 * STACK_LIMIT];
static shortcut shortcuts[SETS][WAYS];

typedef struct {
  stack found;
  shortcut way;
} walk;

static uintptr_t mix(uintptr_t value) { return value * 0x9e3779b97f4a7c15 >> 32; }

static _Unwind_Reason_Code visit(struct _Unwind_Context *frame, void *walk_) {
  walk *so_far = walk_;
  uintptr_t address = _Unwind_GetIP(frame), slot = _Unwind_GetCFA(frame) - sizeof address;
  if (!address) return _URC_END_OF_STACK;
  if (!so_far->found.depth && slot < so_far->way.anchor)
    return _URC_NO_REASON; // the unwinder's own frames
  so_far->way.distance[so_far->found.depth] = (uint32_t)(slot - so_far->way.anchor);
  so_far->found.returns[so_far->found.depth++] = address;
  return so_far->found.depth < MOST_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

// Innermost first: each return address that matches vouches for the frame that holds the next.
static bool still_holds(const shortcut *way) {
  const stack *known = &stacks[way->id];
  for (uintptr_t i = 0; i < known->depth; i++)
    if (*(const uintptr_t *)(way->anchor + way->distance[i]) != known->returns[i]) return false;
  return true;
}

static stack_id intern(const stack *found) {
  uintptr_t hash = 0;
  for (uintptr_t i = 0; i < found->depth; i++)
    hash = mix(hash ^ found->returns[i]);
  for (;; hash++) {
    stack_id *id = &by_hash[hash % CUCHECK__COUNT(by_hash)];
    if (!*id && stack_count + 1 < STACK_LIMIT) stacks[ *id = ++stack_count] = *found;
    if (!*id || !memcmp(&stacks[*id], found, sizeof *found)) return *id;
  }
}

__attribute__((noinline)) stack_id current_stack(uintptr_t hint) {
  uintptr_t anchor = (uintptr_t)__builtin_frame_address(0);
  shortcut *set = shortcuts[mix(anchor ^ hint << 8) % SETS];
  stack_id id = 0;
  lock_records();
  for (int i = 0; i < WAYS && !id; i++)
    if (set[i].anchor == anchor && still_holds(&set[i])) id = set[i].id;
  unlock_records();
  if (id) return id;

  walk so_far = {.way.anchor = anchor};
  _Unwind_Backtrace(visit, &so_far);
  bool one_stack = true; // not so in a signal handler on a stack of its own
  for (uintptr_t i = 0; i < so_far.found.depth; i++)
    one_stack &= so_far.way.distance[i] < 1 << 23;
  lock_records();
  id = so_far.way.id = intern(&so_far.found);
  if (id && one_stack && still_holds(&so_far.way)) {
    memmove(set + 1, set, (WAYS - 1) * sizeof *set);
    set[0] = so_far.way;
  }
  unlock_records();
  return id;
}

typedef struct {
  uintptr_t address, bias;
  const char *path; // empty for the program itself
} module;

static int holds_address(struct dl_phdr_info *loaded, size_t size, void *module_) {
  (void)size;
  module *wanted = module_;
  for (const ElfW(Phdr) *part = loaded->dlpi_phdr; part < loaded->dlpi_phdr + loaded->dlpi_phnum;
       part++)
    if (part->p_type == PT_LOAD &&
        wanted->address - loaded->dlpi_addr - part->p_vaddr < part->p_memsz) {
      wanted->bias = loaded->dlpi_addr;
      wanted->path = loaded->dlpi_name;
      return 1;
    }
  return 0;
}

static module module_of(uintptr_t address) {
  module found = {address, 0, NULL};
  dl_iterate_phdr(holds_address, &found);
  return found;
}

typedef enum { PROGRAM, PLUMBING, RUNTIME, LIBRARY } module_role;

static module_role role_of(const char *path) {
  static const char *const libraries[] = {"libcublas",   "libcufft",    "libcudnn",    "libcurand",
                                          "libcusolver", "libcusparse", "libcutensor", "libnccl",
                                          "libnpp",      "libnvjpeg",   "libcufile",   "libnvshmem",
                                          "libuct",      "libnvinfer"};
  if (!path) return PLUMBING;
  const char *name = basename(path);
  if (!strcmp(name, STAND_IN_NAME)) return PLUMBING;
  if (cucheck__starts_with(name, "libcuda.so") || cucheck__starts_with(name, "libc.so"))
    return PLUMBING;
  if (cucheck__starts_with(name, "libcudart")) return RUNTIME;
  for (int i = 0; i < CUCHECK__COUNT(libraries); i++)
    if (cucheck__starts_with(name, libraries[i])) return LIBRARY;
  return PROGRAM;
}

static const char *entry_point(module entered) {
  Dl_info symbol;
  return dladdr((void *)entered.address, &symbol) && symbol.dli_sname ? symbol.dli_sname
                                                                      : basename(entered.path);
}

bool made_by_library(stack_id id) {
  static _Atomic(char) verdicts[STACK_LIMIT];
  if (!verdicts[id]) {
    module outermost = {0};
    for (uintptr_t i = 0; i < stacks[id].depth; i++) {
      module holder = module_of(stacks[id].returns[i] - 1);
      if (role_of(holder.path) == LIBRARY) outermost = holder;
    }
    // Legacy cuBLAS allocates and frees on the program's behalf.
    const char *name = outermost.path ? entry_point(outermost) : NULL;
    verdicts[id] =
        name && strcmp(name, "cublasAlloc") != 0 && strcmp(name, "cublasFree") != 0 ? 'y' : 'n';
  }
  return verdicts[id] == 'y';
}

static int export_module(incident *into, const char *loaded_as) {
  char path[PATH_MAX];
  if (!realpath(*loaded_as ? loaded_as : "/proc/self/exe", path)) return -1;
  for (int i = 0; i < into->module_count; i++)
    if (!strcmp(into->modules[i], path)) return i;
  if (into->module_count == MOST_MODULES) return -1;
  cucheck__copy_path(into->modules[into->module_count], sizeof *into->modules, path);
  return into->module_count++;
}

bool is_cuda_code(uintptr_t address) {
  const char *path = module_of(address).path;
  return path && (role_of(path) >= RUNTIME || cucheck__starts_with(basename(path), "libcuda.so"));
}

stack_index export_stack(incident *into, stack_id id) {
  return id ? export_frames(into, stacks[id].returns, (int)stacks[id].depth) : 0;
}

stack_index export_frames(incident *into, const uintptr_t *returns, int depth) {
  call_stack exported;
  if (into->stack_count + 1 == MOST_STACKS) return 0;
  memset(&exported, 0, sizeof exported);
  for (int i = 0; i < depth; i++) {
    module holder = module_of(returns[i] - 1);
    module_role role = role_of(holder.path);
    if (role >= RUNTIME && !exported.depth)
      cucheck__copy(exported.library_call, sizeof exported.library_call, entry_point(holder));
    int index = role == PROGRAM ? export_module(into, holder.path) : -1;
    if (index < 0) continue;
    exported.frames[exported.depth].module = index;
    exported.frames[exported.depth++].offset = holder.address - holder.bias;
  }
  for (int i = 1; i <= into->stack_count; i++)
    if (!memcmp(&into->stacks[i], &exported, sizeof exported))
      return i; // NOLINT(*-memory-comparison): zeroed above
  memcpy(&into->stacks[++into->stack_count], &exported, sizeof exported);
  return into->stack_count;
}
