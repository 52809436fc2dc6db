// The writer's UTF-8 reader and its escapes.
#include "fuzz.h"
#include "src/report/writer.h"
#include "tests/header/json.h"

FUZZ_TEXT(text) {
  static cucheck_report report;
  static cucheck__page page;
  size_t length = strlen(text);
  cucheck__begin_report(&report, text, 1, text, CUCHECK_CUDA, 1);
  cucheck__copy(report.host, sizeof report.host, text);
  for (size_t i = 0; i < length % 30; i++) cucheck__say(&report, (cucheck_kind)(i % 5), "id", "%s", text + i);
  cucheck__write(&page, &report, CUCHECK__JSON);
  assert(is_json_line(page.text));
}
