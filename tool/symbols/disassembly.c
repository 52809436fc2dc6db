// A listing has the lines of source before the instructions that came from them:
//   //## File "/src/a.cu", line 9 inlined at "/src/a.cu", line 12
//   //## File "/src/a.cu", line 12
//   /*7fb58f7ac290*/   @P0 STG.E.U8 desc[UR4][R2.64+0x23], R0 ;
#include "tool/symbols/disassembly.h"
#include "src/base/text.h"
#include "tool/symbols/subprocess.h"

static void add_line(device_code *code, const char *name, size_t length) {
  static const char after_name[] = "\", line ";
  const char *end = memmem(name, length, after_name, strlen(after_name));
  if (!end) return;
  // Past the limit the innermost go, which are the likeliest to be a library's.
  if (code->depth == CUCHECK__COUNT(code->lines))
    memmove(code->lines, code->lines + 1, --code->depth * sizeof *code->lines);
  *code->lines[code->depth].file = 0;
  CUCHECK__APPEND(code->lines[code->depth].file, "%.*s", (int)(end - name), name);
  code->lines[code->depth++].line = (int)strtol(end + strlen(after_name), NULL, 10);
}

void parse_disassembly(const char *listing, uint64_t offset, device_code *found) {
  static const char before_name[] = "//## File \"";
  device_code next = {0};
  bool started = false;
  uint64_t start = 0;
  memset(found, 0, sizeof *found);
  for (const char *line = listing; *line; line += strcspn(line, "\n"), line += !!*line) {
    line += strspn(line, " \t");
    if (cucheck__starts_with(line, before_name))
      add_line(&next, line + strlen(before_name), strcspn(line, "\n") - strlen(before_name));
    if (!cucheck__starts_with(line, "/*")) continue;
    char *end = NULL;
    uint64_t address = strtoull(line + 2, &end, 16);
    if (!cucheck__starts_with(end, "*/")) continue;
    if (!started) start = address, started = true;
    if (address - start > offset) return;
    if (next.depth) *found = next;
    next.depth = 0;
    end += 2 + strspn(end + 2, " ");
    if (*end == '@') end += strcspn(end, " \n"), end += strspn(end, " "); // a predicate
    snprintf(found->instruction, sizeof found->instruction, "%.*s", (int)strcspn(end, ";\n"), end);
  }
}

void disassemble(const char *cubin, const dump_facts *fault, device_code *found) {
  char symbol[16];
  snprintf(symbol, sizeof symbol, "%u", fault->symbol);
  char *listing =
      fault->cubin_size
          ? output_of((const char *[]){"nvdisasm", "--print-code", "--print-line-info-inline",
                                       "--cuda-function-index", symbol, cubin, NULL})
          : NULL;
  parse_disassembly(listing ? listing : "", fault->offset, found);
  free(listing);
}
