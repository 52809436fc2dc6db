#include "finding_ids.h"
#include "json.h"

Test(text, bytes_are_exact_and_their_unit_rounds_down) {
  cr_expect_str_eq(cucheck__bytes(1).text, "1 byte");
  cr_expect_str_eq(cucheck__bytes(1ULL << 32).text, "4294967296 bytes (4 GiB)");
  uint64_t seed = 2;
  for (int i = 0; i < 20000; i++) {
    unsigned long long bytes = next_random(&seed) >> next_random(&seed) % 54 | 1024;
    cucheck__words words = cucheck__bytes(bytes);
    char *end = NULL;
    unsigned long long exact = strtoull(words.text, &end, 10);
    long double shown = strtold(end + strlen(" bytes ("), &end), scaled = bytes;
    for (const char *unit = "KMGTPE"; scaled /= 1024, *unit && *unit != end[1];) unit++;
    if (exact != bytes || shown < 1 || shown >= 1024 || shown > scaled + 1e-9L || shown <= scaled - 0.1L - 1e-9L)
      cr_assert_fail("%s", words.text);
  }
}

static void fill(char *text, size_t length, uint64_t *seed) {
  static const char *const pieces[] = {"a",
                                       "\"",
                                       "\\",
                                       "%n",
                                       "\n",
                                       "\33",
                                       "\xc3\xa9",
                                       "\xe2\x82\xac",
                                       "\xf0\x9f\x98\x80",
                                       "\xed\xa0\x80",
                                       "\xc0\x80",
                                       "\xf4\x90\x80\x80",
                                       "\xff",
                                       "\x7f",
                                       "\xe2"};
  int only_escapes = next_random(seed) % 4 == 0;
  for (size_t i = 0; i < length;)
    for (const char *c = pieces[only_escapes ? 4 : next_random(seed) % CUCHECK__COUNT(pieces)]; *c && i < length;)
      text[i++] = *c++;
  text[length] = 0;
}

Test(text, what_does_not_fit_is_cut_visibly) {
  uint64_t seed = 3;
  for (int i = 0; i < 3000; i++) {
    char text[64], path[32], start[32], appended[32] = "";
    size_t length = next_random(&seed) % sizeof text, size = 4 + next_random(&seed) % 29;
    fill(text, length, &seed);
    cucheck__copy_path(path, size, text);
    cucheck__copy(start, size, text);
    cucheck__append(appended, size, "%s", text);
    bool right = length < size ? !strcmp(path, text) && !strcmp(start, text)
                               : !strncmp(path, "...", 3) && !strcmp(path + 3, text + length - (size - 4)) &&
                                     !strncmp(start, text, size - 4) && !strcmp(start + size - 4, "...");
    if (!right || strcmp(appended, start) != 0) cr_assert_fail("round %d", i);
  }
}

Test(text, a_fork_is_read_from_the_process_flags) {
  cr_expect(cucheck__is_forked("691 (a) b 64) S 682 620 620 0 -1 4194368 50"));
  cr_expect_not(cucheck__is_forked("691 (a) S 682 620 620 0 -1 4194304 64"));
  cr_expect_not(cucheck__is_forked(""));
}

static cucheck__page page;

Test(writer, any_report_is_one_line_of_json_and_harmless_text) {
  uint64_t seed = 5;
  for (int i = 0; i < 60; i++) {
    char text[700];
    fill(text, next_random(&seed) % sizeof text, &seed);
    cucheck__begin_report(&report, text, i, text, i % CUCHECK__LIBRARY_COUNT, i);
    for (int j = 0; j < i / 2; j++) cucheck__say(&report, (cucheck_kind)(j % 5), "id", "%d%s", j, text);
    cucheck__write(&page, &report, CUCHECK__JSON);
    cr_assert(is_json_line(page.text), "%s", page.text);
    cr_assert_eq(occurrences(page.text, "{\"kind\"") + strtol(strrchr(page.text, ':') + 1, NULL, 10), i / 2);
    cucheck__write(&page, &report, CUCHECK__PLAIN);
    cr_assert(!strchr(page.text, '\33') && occurrences(page.text, "\n") <= 3 + i / 2, "%s", page.text);
  }
}

Test(writer, findings_come_in_a_fixed_order_and_once) {
  cucheck__begin_report(&report, "a.cu", 3, "CHECK(f())", CUCHECK_CUDA, 1);
  cucheck__say(&report, CUCHECK_NEXT, "n", "do");
  for (int i = 0; i < 3; i++) cucheck__say(&report, CUCHECK_CAUSE, "c", "why %d", i % 2);
  cucheck__write(&page, &report, CUCHECK__PLAIN);
  expect_match(page.text, "^a.cu:3: error: cudaErrorInvalidValue .1.: [^\n]*\n    CHECK.f...\n"
                          "  cause:   why 0\n           why 1\n  next:    do\n$");
}

Test(writer, colour_is_for_terminals_that_want_it) {
  unsetenv("CUCHECK_FORMAT"), unsetenv("NO_COLOR"), setenv("TERM", "xterm", 1);
  cr_expect_eq(cucheck__choose_format(&report, 1), CUCHECK__COLOUR);
  cr_expect_eq(cucheck__choose_format(&report, 0), CUCHECK__PLAIN);
  setenv("NO_COLOR", "1", 1);
  cr_expect_eq(cucheck__choose_format(&report, 1), CUCHECK__PLAIN);
  setenv("CUCHECK_FORMAT", " JSON ", 1);
  cr_expect_eq(cucheck__choose_format(&report, 1), CUCHECK__JSON);
  setenv("CUCHECK_FORMAT", "xml", 1);
  cucheck__choose_format(&report, 1);
  expect_ids("bad_setting");
}
