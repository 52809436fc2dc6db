// A run of DWARF 5 line numbers is in file 1 until it names another. addr2line (2.40 and 2.42 at
// least) takes file 0, which puts inline functions, templates and an optimised main in the wrong
// file, or in one of nvcc's temporary ones.
#include "tool/symbols/line_tables.h"
#include "tool/symbols/subprocess.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Prints "START END FILE" for each such run.
static const char list_runs[] =
    "LC_ALL=C timeout 30 readelf --debug-dump=rawline -- \"$0\" | awk -F '\\t' '"
    "/^  DWARF Version:/ { file[0] = file[1] = \"\" }"
    "/^ The (Directory|File Name) Table/ { table = $0 }"
    "/^ Line Number Statements/ { table = \"\" }"
    "table && /^  [0-9]+\\t/ {"
    "  name = $NF; sub(/^\\([^)]*\\): /, \"\", name);"
    "  if (table ~ /Directory/) folder[$1 + 0] = name ~ /^\\// || $1 == 0 ? name : folder[0] \"/\" "
    "name;"
    "  else if ($1 + 0 < 2) file[$1 + 0] = name ~ /^\\// ? name : folder[$2 + 0] \"/\" name }"
    "!table && match($0, / to 0x[0-9a-f]+/) { at = substr($0, RSTART + 4, RLENGTH - 4); if (start "
    "== \"\") start = at }"
    "/set Address to 0(x0)?$/ { over = 1 }" // code that the linker dropped
    "/Set File Name/ { named = 1 }"
    "!over && (named && /Special opcode|Copy/ || /End of Sequence/) {"
    "  over = 1; if (start != \"\" && file[0] && file[0] != file[1]) print start, at, file[1] }"
    "/End of Sequence/ { start = named = over = \"\" }'";

void correct_file(const char *module, uint64_t offset, char *file, size_t size) {
  static char *listed, *runs;
  if (!listed || strcmp(listed, module) != 0) {
    free(listed);
    free(runs);
    listed = strdup(module);
    runs = output_of((const char *[]){"sh", "-c", list_runs, module, NULL});
  }
  for (char *at = runs; at && *at; at += strcspn(at, "\n"), at += !!*at) {
    uint64_t start = strtoull(at, &at, 16), end = strtoull(at, &at, 16);
    if (start <= offset && offset < end && *at)
      snprintf(file, size, "%.*s", (int)strcspn(at + 1, "\n"), at + 1);
  }
}
