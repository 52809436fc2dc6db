#include "tool/symbols/host_frames.h"
#include "tool/symbols/inlined_calls.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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
  struct timespec modified; // A script may rebuild a program between its runs.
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
  struct stat file;
  if (stat(path, &file)) return NULL;
  for (known_module *module = known; module; module = module->next)
    if (!strcmp(module->path, path) && module->modified.tv_sec == file.st_mtim.tv_sec &&
        module->modified.tv_nsec == file.st_mtim.tv_nsec)
      return module;
  known_module *module = malloc(sizeof *module + strlen(path) + 1);
  if (!module) return NULL;
  *module = (known_module){.next = known, .modified = file.st_mtim};
  memcpy(module->path, path, strlen(path) + 1);
  open_module(module);
  known = module;
  return module;
}

bool has_debug_information(const char *module_path) {
  const known_module *module = module_at(module_path);
  return module && module->debug;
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

// libdw mixes the lines of a large function that the linker dropped with those of the real code.
static bool overlaps_dropped_code(known_function *functions, Dwarf_Addr address) {
  for (known_function *each = functions; each; each = each->next)
    if (dwarf_haspc(&each->entry, address) > 0 && !covers(&each->entry, address)) return true;
  return false;
}

int find_host_frames(const char *module_path, uint64_t offset, code_frame *frames, int most) {
  known_module *module = module_at(module_path);
  if (!module || !module->symbols) return 0;
  GElf_Off distance = 0;
  GElf_Sym symbol;
  const char *name =
      dwfl_module_addrinfo(module->symbols, offset, &distance, &symbol, NULL, NULL, NULL);
  bool inside = name && distance < symbol.st_size;
  frames[0] = (code_frame){.function = inside ? name : "", .folder = "", .file = ""};

  Dwarf_Addr address = offset - module->debug_bias;
  Dwarf_Die root;
  if (!module->debug || !find_unit(module->debug, address, &root)) return 1;
  known_function *functions = functions_of(module, &root);
  if (overlaps_dropped_code(functions, address)) return 1;
  take_line(&frames[0], dwarf_getsrc_die(&root, address));
  frames[0].folder = folder_of(&root);
  for (known_function *each = functions; each; each = each->next)
    if (covers(&each->entry, address)) return add_inlined_calls(each->entry, address, frames, most);
  return 1;
}
