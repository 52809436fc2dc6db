#include "tool/symbols/disassembly.h"
#include "src/base/text.h"
#include "tool/symbols/subprocess.h"

#include <inttypes.h>
#include <limits.h>
#include <unistd.h>

// Copies up to the first of `ends`, and returns that place.
static const char *copy_until(const char *at, const char *ends, char *into, size_t size) {
  size_t length = strcspn(at, ends);
  cucheck__append(into, size, "%.*s", (int)length, at);
  return at + length;
}

static void parse_operands(const char *at, instruction *into) {
  for (at += strspn(at, " "); !strchr(";\n", *at); at += strspn(at, ", ")) {
    if (into->operand_count == MOST_OPERANDS) return;
    char *operand = into->operands[into->operand_count++];
    at = copy_until(at, ", ;\n", operand, sizeof *into->operands);
    char *hint = strstr(operand, ".reuse");
    if (hint) memmove(hint, hint + strlen(".reuse"), strlen(hint) - strlen(".reuse") + 1);
  }
}

// A line of code is as in "/*0290*/  @P0 STG.E [R2.64], R0 ;".
static bool parse_instruction(const char *line, instruction *into) {
  char *end = NULL;
  line += strspn(line, " \t");
  if (!cucheck__starts_with(line, "/*")) return false;
  *into = (instruction){.offset = strtoull(line + strlen("/*"), &end, 16)};
  if (!cucheck__starts_with(end, "*/")) return false;
  const char *at = end + strlen("*/");
  at += strspn(at, " {"); // Before Volta, braces pair instructions.
  if (*at == '@') at = copy_until(at + 1, " \n", into->guard, sizeof into->guard);
  at += strspn(at, " ");
  at = copy_until(at, ". ;\n", into->opcode, sizeof into->opcode);
  at = copy_until(at, " ;\n", into->modifiers, sizeof into->modifiers);
  parse_operands(at, into);
  return true;
}

static const char *next_line(const char *line) {
  const char *end = strchrnul(line, '\n');
  return *end ? end + 1 : end;
}

listing parse_listing(const char *text) {
  size_t lines = 1;
  for (const char *line = text; *line; line = next_line(line))
    lines++;
  listing found = {calloc(lines, sizeof(instruction)), 0};
  for (const char *line = text; *line && found.instructions; line = next_line(line))
    if (parse_instruction(line, &found.instructions[found.count])) found.count++;
  return found;
}

static bool write_file(const char *path, byte_span contents) {
  FILE *file = fopen(path, "we");
  if (!file) return false;
  bool written = fwrite(contents.bytes, 1, contents.size, file) == contents.size;
  return !fclose(file) && written;
}

// Given the whole module, nvdisasm takes longer, and refuses some that the driver has loaded.
listing disassemble(byte_span code, uint64_t first_offset, unsigned major, unsigned minor,
                    const char *folder) {
  char path[PATH_MAX] = "", architecture[32] = "", base[32] = "";
  CUCHECK__APPEND(path, "%s/faulting-code", folder);
  CUCHECK__APPEND(base, "%#" PRIx64, first_offset);
  // The suffix adds the instructions that only that very architecture has.
  CUCHECK__APPEND(architecture, "SM%u%u%s", major, minor, major >= 9 ? "a" : "");
  const char *words[] = {"nvdisasm", "--binary", architecture, "--base-address", base, path, NULL};
  char *text = write_file(path, code) ? output_of(words) : NULL;
  unlink(path);
  listing found = parse_listing(text ? text : "");
  free(text);
  return found;
}

const instruction *instruction_at(const listing *code, uint64_t offset) {
  const instruction *found = NULL;
  for (size_t i = 0; i < code->count && code->instructions[i].offset <= offset; i++)
    found = &code->instructions[i];
  return found;
}

static bool has_word(const char *words, const char *word, const char *separator) {
  size_t length = strlen(word);
  for (const char *at = words; *at; at += strspn(at, separator)) {
    size_t span = strcspn(at, separator);
    if (length && span == length && !strncmp(at, word, length)) return true;
    at += span;
  }
  return false;
}

bool has_modifier(const instruction *it, const char *modifier) {
  return has_word(it->modifiers, modifier, ".");
}

bool has_opcode(const instruction *it, const char *opcodes) {
  return has_word(opcodes, it->opcode, " ");
}
