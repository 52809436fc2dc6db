#include "tool/diagnose/launch_wording.h"
#include "src/diagnose/shape.h"

static long long extend_sign(uint64_t bits, unsigned size) {
  uint64_t sign = 1ULL << (8 * size - 1);
  return (long long)((bits ^ sign) - sign);
}

static void append_value(wording *words, const parsed_launch *launch, int index) {
  const cucheck__parameter *parameter = &launch->signature.parameters[index];
  unsigned size = launch->facts->layout.size[index];
  number_kind kind = number_kind_of(parameter->type);
  union {
    unsigned long long bits;
    float as_float;
    double as_double;
  } value = {0};
  if (!size || size > sizeof value) {
    CUCHECK__APPEND(words->text, "{...}");
    return;
  }
  memcpy(&value, (const char *)launch->facts->words + launch->facts->layout.offset[index], size);
  if (parameter->is_pointer && !value.bits)
    CUCHECK__APPEND(words->text, "NULL");
  else if (kind == FLOATING_POINT && size == sizeof(float))
    CUCHECK__APPEND(words->text, "%.7g", value.as_float);
  else if (kind == FLOATING_POINT)
    CUCHECK__APPEND(words->text, "%.15g", value.as_double);
  else if (kind == UNSIGNED_INTEGER)
    CUCHECK__APPEND(words->text, "%llu", value.bits);
  else if (kind == SIGNED_INTEGER)
    CUCHECK__APPEND(words->text, "%lld", extend_sign(value.bits, size));
  else
    CUCHECK__APPEND(words->text, "%#llx", value.bits);
}

wording describe_parsed_launch(const parsed_launch *launch) {
  const launch_facts *facts = launch->facts;
  wording words = {""};
  if (facts->kind == GRAPH_LAUNCH) return (wording){"a graph"};
  if (launch->origin == LIBRARYS_KERNEL) {
    CUCHECK__APPEND(words.text, "a kernel of %s", launch->library);
    return words;
  }
  const char *name = *launch->signature.name ? launch->signature.name : "an unnamed kernel";
  CUCHECK__APPEND(words.text, "%s(", cucheck__describe_shape(name, &facts->shape).text);
  for (int i = 0; i < facts->layout.count; i++) {
    if (i) CUCHECK__APPEND(words.text, ", ");
    append_value(&words, launch, i);
  }
  CUCHECK__APPEND(words.text, "%s)", facts->layout.count < facts->layout.total ? ", ..." : "");
  return words;
}

wording describe_launch(incident_view *view, const launch_facts *launch) {
  parsed_launch parsed;
  parse_launch(view, launch, &parsed);
  return describe_parsed_launch(&parsed);
}

long_wording describe_placed_launch(incident_view *view, const parsed_launch *launch) {
  const launch_facts *facts = launch->facts;
  long_wording words = {""};
  CUCHECK__APPEND(words.text, "%s", describe_parsed_launch(launch).text);
  if (facts->alike) CUCHECK__APPEND(words.text, " or one of %d more", facts->alike);
  if (stack_of(view, facts->stack)->count)
    CUCHECK__APPEND(words.text, ", at %s", describe_calls(view, facts->stack).text);
  return words;
}
