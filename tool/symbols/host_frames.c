#include "tool/symbols/host_frames.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <stdlib.h>
#include <string.h>

typedef struct known_function {
  struct known_function *next;
  Dwarf_Die entry;
} known_function;

// Listing a unit's functions means reading all of it, which takes a while if it includes Thrust.
typedef struct known_unit {
  struct known_unit *next;
  Dwarf_CU *id;
  known_function *functions;
} known_unit;

typedef struct known_module {
  struct known_module *next;
  Dwfl_Module *symbols; // NULL if the file cannot be read
  Dwarf *debug;         // NULL without debug information
  Dwarf_Addr debug_bias;
  known_unit *units;
  char path[];
} known_module;

static void open_module(known_module *module) {
  static const Dwfl_Callbacks callbacks = {.find_debuginfo = dwfl_standard_find_debuginfo};
  // Some distributions set this for every shell, and libdw would then wait for the network.
  unsetenv("DEBUGINFOD_URLS");
  Dwfl *session = dwfl_begin(&callbacks);
  module->symbols = dwfl_report_elf(session, module->path, module->path, -1, 0, true);
  if (!module->symbols) {
    dwfl_end(session);
    return;
  }
  dwfl_report_end(session, NULL, NULL);
  module->debug = dwfl_module_getdwarf(module->symbols, &module->debug_bias);
}

static known_module *module_at(const char *path) {
  static known_module *known;
  for (known_module *module = known; module; module = module->next)
    if (!strcmp(module->path, path)) return module;
  known_module *module = malloc(sizeof *module + strlen(path) + 1);
  if (!module) return NULL;
  *module = (known_module){.next = known};
  memcpy(module->path, path, strlen(path) + 1);
  open_module(module);
  known = module;
  return module;
}

bool has_debug_information(const char *module_path) {
  const known_module *module = module_at(module_path);
  return module && module->debug;
}

// Code that the linker dropped keeps its debug information, at address 0, where it can overlap
// real code. dwarf_haspc would count it.
static bool covers(Dwarf_Die *entry, Dwarf_Addr address) {
  Dwarf_Addr base = 0, start = 0, end = 0;
  for (ptrdiff_t at = 0; (at = dwarf_ranges(entry, at, &base, &start, &end)) > 0;)
    if (start && start <= address && address < end) return true;
  return false;
}

static int remember_function(Dwarf_Die *entry, void *unit_) {
  known_unit *unit = unit_;
  if (!dwarf_hasattr(entry, DW_AT_low_pc) && !dwarf_hasattr(entry, DW_AT_ranges))
    return DWARF_CB_OK;
  known_function *function = malloc(sizeof *function);
  if (!function) return DWARF_CB_ABORT;
  *function = (known_function){unit->functions, *entry};
  unit->functions = function;
  return DWARF_CB_OK;
}

static known_function *functions_of(known_module *module, Dwarf_Die *root) {
  for (const known_unit *unit = module->units; unit; unit = unit->next)
    if (unit->id == root->cu) return unit->functions;
  known_unit *unit = malloc(sizeof *unit);
  if (!unit) return NULL;
  *unit = (known_unit){.next = module->units, .id = root->cu};
  dwarf_getfuncs(root, remember_function, unit, 0);
  module->units = unit;
  return unit->functions;
}

// clang writes no index of addresses, so each unit is asked in turn.
static bool find_unit(Dwarf *debug, Dwarf_Addr address, Dwarf_Die *root) {
  Dwarf_CU *unit = NULL;
  Dwarf_Die split_part;
  uint8_t type = 0;
  while (!dwarf_get_units(debug, unit, &unit, NULL, &type, root, &split_part)) {
    if (!covers(root, address)) continue;
    if (type == DW_UT_skeleton && split_part.cu) *root = split_part;
    return true;
  }
  return false;
}

static const char *text_of(Dwarf_Die *entry, unsigned name, const char *otherwise) {
  Dwarf_Attribute attribute;
  const char *text = dwarf_formstring(dwarf_attr_integrate(entry, name, &attribute));
  return text ? text : otherwise;
}

static Dwarf_Word number_of(Dwarf_Die *entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  dwarf_formudata(dwarf_attr(entry, name, &attribute), &number);
  return number;
}

static void set_line(host_frame *frame, const char *file, int line) {
  frame->file = file ? file : "";
  frame->line = file && line > 0 ? line : 0;
}

// Moves from a function or block to the block or inlined call within it that holds the address.
static bool enter_scope(Dwarf_Die *scope, Dwarf_Addr address) {
  Dwarf_Die child;
  for (int ended = dwarf_child(scope, &child); !ended; ended = dwarf_siblingof(&child, &child)) {
    if (!covers(&child, address)) continue;
    *scope = child;
    return true;
  }
  return false;
}

// `frames` starts with the frame of `function`. Each call inlined there is put before it.
static int add_inlined_calls(Dwarf_Die *root, Dwarf_Die function, Dwarf_Addr address,
                             host_frame *frames, int most) {
  Dwarf_Files *files = NULL;
  int count = 1;
  dwarf_getsrcfiles(root, &files, NULL);
  for (Dwarf_Die scope = function; enter_scope(&scope, address);) {
    if (dwarf_tag(&scope) != DW_TAG_inlined_subroutine) continue;
    host_frame callee = frames[0];
    callee.function = text_of(&scope, DW_AT_linkage_name, text_of(&scope, DW_AT_name, ""));
    set_line(&frames[0], dwarf_filesrc(files, number_of(&scope, DW_AT_call_file), NULL, NULL),
             (int)number_of(&scope, DW_AT_call_line));
    if (count == most) break;
    memmove(frames + 1, frames, (size_t)count++ * sizeof *frames);
    frames[0] = callee;
  }
  return count;
}

int find_host_frames(const char *module_path, uint64_t offset, host_frame *frames, int most) {
  known_module *module = module_at(module_path);
  if (!module || !module->symbols) return 0;
  GElf_Off distance = 0;
  GElf_Sym symbol;
  const char *name =
      dwfl_module_addrinfo(module->symbols, offset, &distance, &symbol, NULL, NULL, NULL);
  bool inside = name && distance < symbol.st_size;
  frames[0] = (host_frame){.function = inside ? name : "", .folder = "", .file = ""};

  Dwarf_Addr address = offset - module->debug_bias;
  Dwarf_Die root;
  if (!module->debug || !find_unit(module->debug, address, &root)) return 1;
  Dwarf_Line *row = dwarf_getsrc_die(&root, address);
  int line = 0;
  dwarf_lineno(row, &line);
  set_line(&frames[0], dwarf_linesrc(row, NULL, NULL), line);
  frames[0].folder = text_of(&root, DW_AT_comp_dir, "");
  for (known_function *each = functions_of(module, &root); each; each = each->next)
    if (covers(&each->entry, address))
      return add_inlined_calls(&root, each->entry, address, frames, most);
  return 1;
}
