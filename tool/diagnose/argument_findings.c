// A launch's arguments: their values, and what speaks against them.
#include "tool/diagnose/findings.h"
#include "src/base/text.h"

// Rising. Optional pointers are often NULL, and in a struct a zero need not be a pointer at all.
enum {
  NO_EVIDENCE,
  ZERO_WORD,
  FREED_OR_END,
  NULL_POINTER,
  WILD_POINTER,
  UNREACHABLE_POINTER,
  FREED_POINTER
};

typedef enum { POINTER, NUMBER, OTHER } parameter_kind;

// The types are dropped unless there is one for each parameter.
static const cucheck__signature *signature_of(const launch_facts *launch) {
  static char mangled[LONGEST_NAME];
  static cucheck__signature demangled, fitted;
  if (!*mangled || strcmp(mangled, launch->kernel) != 0) demangle(launch->kernel, &demangled);
  memcpy(mangled, launch->kernel, sizeof mangled);
  fitted = demangled;
  if (fitted.parameter_count != launch->layout.total)
    memset(fitted.parameters, 0, sizeof fitted.parameters);
  return &fitted;
}

static bool is_integer(const char *type) {
  static const char *const names[] = {"bool", "char", "short", "int", "long", "long long"};
  if (cucheck__starts_with(type, "unsigned ") || cucheck__starts_with(type, "signed "))
    type = strchr(type, ' ') + 1;
  for (int i = 0; i < CUCHECK__COUNT(names); i++)
    if (!strcmp(type, names[i])) return true;
  return false;
}

static parameter_kind kind_of(const cucheck__signature *named, int index) {
  const char *type = named->parameters[index].type;
  if (named->parameters[index].is_pointer) return POINTER;
  return is_integer(type) || !strcmp(type, "float") || !strcmp(type, "double") ? NUMBER : OTHER;
}

static void append_value(wording *words, const launch_facts *launch,
                         const cucheck__signature *named, int index) {
  const char *type = named->parameters[index].type;
  unsigned size = launch->layout.size[index];
  union {
    unsigned long long bits;
    float single;
    double twice;
  } value = {0};
  memcpy(&value, (const char *)launch->words + launch->layout.offset[index], size < 8 ? size : 8);
  unsigned long long sign = size && size <= 8 ? 1ULL << (8 * size - 1) : 0;
  if (size > 8)
    CUCHECK__APPEND(words->text, "{...}");
  else if (named->parameters[index].is_pointer && !value.bits)
    CUCHECK__APPEND(words->text, "NULL");
  else if (!strcmp(type, "float"))
    CUCHECK__APPEND(words->text, "%.7g", value.single);
  else if (!strcmp(type, "double"))
    CUCHECK__APPEND(words->text, "%.15g", value.twice);
  else if (is_integer(type) && *type == 'u')
    CUCHECK__APPEND(words->text, "%llu", value.bits);
  else if (is_integer(type))
    CUCHECK__APPEND(words->text, "%lld", (long long)((value.bits ^ sign) - sign));
  else
    CUCHECK__APPEND(words->text, "%#llx", value.bits);
}

static void append_extent(wording *words, const char *before, const cucheck__extent *extent) {
  const long long *side = extent->side;
  if (side[1] == 1 && side[2] == 1)
    CUCHECK__APPEND(words->text, "%s%lld", before, side[0]);
  else
    CUCHECK__APPEND(words->text, "%s(%lld, %lld, %lld)", before, side[0], side[1], side[2]);
}

wording describe_launch(const launch_facts *launch) {
  if (launch->kind == GRAPH_LAUNCH) return (wording){"a graph launch"};
  const cucheck__signature *named = signature_of(launch);
  wording words = {""};
  CUCHECK__APPEND(words.text, "%s", *named->name ? named->name : "an unnamed kernel");
  append_extent(&words, "<<<", &launch->shape.grid);
  append_extent(&words, ", ", &launch->shape.block);
  if (launch->shape.shared) CUCHECK__APPEND(words.text, ", %lld", launch->shape.shared);
  CUCHECK__APPEND(words.text, ">>>(");
  for (int i = 0; i < launch->layout.count; i++) {
    CUCHECK__APPEND(words.text, "%s", i ? ", " : "");
    append_value(&words, launch, named, i);
  }
  CUCHECK__APPEND(words.text, "%s)", launch->layout.count < launch->layout.total ? ", ..." : "");
  return words;
}

// One aligned word of a parameter, which may be a pointer.
typedef struct {
  int parameter, evidence;
  int inner_offset; // -1 if it is the whole parameter
  const memory_facts *memory;
} candidate;

static int weigh(const launch_facts *launch, const memory_facts *memory, parameter_kind kind) {
  cucheck__place found = memory->pointer.place;
  if (memory->freed) return memory->ends_argument ? FREED_OR_END : FREED_POINTER;
  if (kind == NUMBER || found == CUCHECK__REACHABLE) return NO_EVIDENCE;
  if (found == CUCHECK__NULL) return kind == POINTER ? NULL_POINTER : ZERO_WORD;
  // A graph's own memory is in no allocation between its launches.
  if (found == CUCHECK__NOWHERE)
    return kind == POINTER && launch->kind != GRAPH_KERNEL ? WILD_POINTER : NO_EVIDENCE;
  // A program that is not position-independent lies at addresses that are also common counts.
  return kind == POINTER || memory->pointer.address >> 32 ? UNREACHABLE_POINTER : NO_EVIDENCE;
}

static int list_words(const launch_facts *launch, candidate *words) {
  const cucheck__signature *named = signature_of(launch);
  int count = 0;
  for (int i = 0; i < launch->layout.count; i++) {
    int start = launch->layout.offset[i], size = launch->layout.size[i];
    for (int at = start; start % 8 == 0 && at + 8 <= start + size && count < PARAMETER_BYTES / 8;
         at += 8) {
      const memory_facts *memory = &launch->memory[at / 8];
      words[count++] = (candidate){i, weigh(launch, memory, kind_of(named, i)),
                                   size > 8 ? at - start : -1, memory};
    }
  }
  return count;
}

int weigh_arguments(const launch_facts *launch) {
  candidate words[PARAMETER_BYTES / 8];
  int strongest = NO_EVIDENCE;
  for (int i = launch->kind == GRAPH_LAUNCH ? 0 : list_words(launch, words); i--;)
    if (words[i].evidence > strongest) strongest = words[i].evidence;
  return strongest;
}

static wording name_word(const launch_facts *launch, const candidate *word, bool name_kernel) {
  const cucheck__signature *named = signature_of(launch);
  wording words = {""};
  if (word->inner_offset >= 0) CUCHECK__APPEND(words.text, "byte %d of ", word->inner_offset);
  CUCHECK__APPEND(words.text, "argument %d", word->parameter + 1);
  if (*named->parameters[word->parameter].type)
    CUCHECK__APPEND(words.text, " (%s)", named->parameters[word->parameter].type);
  if (name_kernel) CUCHECK__APPEND(words.text, " of %.60s", named->name);
  return words;
}

void explain_arguments(cucheck_report *report, incident_view *view, const launch_facts *launch,
                       bool name_kernel) {
  enum { MOST_SHOWN = 3 };
  candidate words[PARAMETER_BYTES / 8];
  int count = launch->kind == GRAPH_LAUNCH ? 0 : list_words(launch, words),
      strongest = weigh_arguments(launch), shown = 0;
  int least = strongest > ZERO_WORD ? FREED_OR_END : ZERO_WORD;
  for (int evidence = strongest; evidence >= least; evidence--)
    for (const candidate *word = words; word < words + count && shown < MOST_SHOWN; word++) {
      if (word->evidence != evidence) continue;
      cucheck__say(report, CUCHECK_SUSPECT,
                   evidence == ZERO_WORD ? "zero_word"
                   : word->memory->freed ? "freed_argument"
                                         : "bad_argument",
                   "%s %s %s%s", name_word(launch, word, name_kernel).text,
                   word->inner_offset < 0 ? "is" : "holds",
                   evidence == ZERO_WORD
                       ? "zero: NULL, if that is a pointer"
                       : describe_pointer(view, word->memory, launch->device).text,
                   evidence == FREED_OR_END ? "; unless it marks the end of another argument" : "");
      shown++;
    }
  // With nothing against the pointers, an overrun is likely, and the sizes are what one wants to
  // know.
  shown = strongest > ZERO_WORD || name_kernel ? MOST_SHOWN : 0;
  for (const candidate *word = words; word < words + count && shown < MOST_SHOWN; word++) {
    if (!word->memory->recorded) continue;
    cucheck__say(report, CUCHECK_NOTE, "argument_allocation", "%s points into %s",
                 name_word(launch, word, false).text, describe_allocation(view, word->memory).text);
    shown++;
  }
}
