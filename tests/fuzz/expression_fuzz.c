// The source text of a check, and the other text that diagnosis reads.
#include "fuzz.h"
#include "src/diagnose/diagnose.h"

FUZZ_TEXT(text) {
  static cucheck_report report;
  static cucheck__facts facts;
  size_t length = strlen(text);
  assert((size_t)(cucheck__call_text(text) - text) <= length);
  for (int count = 1; count < 4; count++) {
    cucheck__words words = cucheck__kernel_argument_text(text, count - 1, count);
    assert(strstr(text, words.text) || strlen(words.text) == sizeof words.text - 1);
  }
  cucheck__signature signature;
  cucheck__parse_signature(cucheck__skip_static_prefix(text), &signature);
  assert((size_t)signature.parameter_count <= length);

  memset(&facts, 0, sizeof facts);
  facts.architectures = text;
  facts.capability = 90;
  cucheck__copy(facts.log.reason, sizeof facts.log.reason, text);
  cucheck__copy(facts.program, sizeof facts.program, text);
  const int codes[] = {1, 2, 209, 700};
  for (int i = 0; i < 4; i++) {
    facts.fault = cucheck__is_sticky(codes[i]) ? codes[i] : 0;
    cucheck__begin_report(&report, text, 1, text, CUCHECK_CUDA, codes[i]);
    cucheck__diagnose(&report, &facts);
    assert(report.state != CUCHECK_UNKNOWN);
  }
}
