#include "tool/cli/status_clues.h"
#include "src/base/expression.h"
#include "src/model/status.h"
#include "tool/symbols/prefixes.h"

#include <ctype.h>

enum { NO_LIBRARY = -1 };
enum { LONGEST_LINE = 40 }; // In words. Those that are farther from a number say nothing of it.

static const char *text_at(const word_list *text, int at) {
  return at >= 0 && at < text->count ? text->words[at].text : "";
}

static bool is_extension(const word_list *text, int at) {
  return at >= 0 && at < text->count && text->words[at].before == '.' &&
         cucheck__is_one_of(text_at(text, at), "c cc cpp cxx cu cuh h hpp py");
}

static bool is_in_path(const word_list *text, int at) {
  const text_word *part = &text->words[at];
  return part->before == '/' || part->after == '/' || part->after == '\\' ||
         is_extension(text, at + 1);
}

// Letter case is lost, so "cu" and a capital cannot be told from the start of "current".
static bool is_of_driver(const char *name) {
  static const char *const starts[] = {"curesult", "cuinit",   "cudevice", "cuctx",
                                       "cumem",    "cumodule", "culink",   "cufunc",
                                       "culaunch", "custream", "cuevent",  "cugraph"};
  return starts_with_any(name, starts, CUCHECK__COUNT(starts));
}

// A library is named by itself, or by one of its functions or types.
static int library_named_by(const char *name) {
  if (!strcmp(name, "runtime")) return CUCHECK_CUDA;
  if (is_of_driver(name)) return CUCHECK_DRIVER;
  for (int library = 0; library < CUCHECK__LIBRARY_COUNT; library++)
    if (cucheck__starts_with(name, cucheck__describe_library(library)->key)) return library;
  return NO_LIBRARY;
}

static library_set libraries_between(const word_list *text, int first, int end) {
  library_set mentioned = 0;
  for (int at = first; at < end; at++) {
    int library = library_named_by(text_at(text, at));
    if (library != NO_LIBRARY && !is_in_path(text, at)) mentioned |= 1U << library;
  }
  return mentioned;
}

library_set libraries_mentioned(const word_list *text) {
  return libraries_between(text, 0, text->count);
}

// If it has any, the text's first word counts too, since that is where a user names a library.
library_set libraries_on_line(const word_list *text, int at) {
  int first = at, last = at;
  while (first > 0 && first > at - LONGEST_LINE && !text->words[first - 1].ends_line)
    first--;
  while (last < at + LONGEST_LINE && !text->words[last].ends_line && last + 1 < text->count)
    last++;
  library_set on_line = libraries_between(text, first, last + 1);
  return on_line ? on_line | libraries_between(text, 0, 1) : 0;
}

bool speaks_of_cuda(const word_list *text) {
  for (int at = 0; at < text->count; at++) {
    const char *word = text_at(text, at);
    if (strstr(word, "cuda") || strstr(word, "gpu") || strstr(word, "nvidia")) return true;
  }
  return libraries_mentioned(text);
}

static bool introduces_status(const char *text) {
  return cucheck__is_one_of(text, "err rc ret returned returns failed failure") ||
         strstr(text, "error") || strstr(text, "status") || strstr(text, "result") ||
         strstr(text, "code");
}

int introduction_length(const word_list *text) {
  int length = 0;
  for (; length < text->count - 1; length++) {
    const char *next = text_at(text, length);
    if (library_named_by(next) == NO_LIBRARY && !introduces_status(next)) break;
  }
  return length;
}

// Returns the word before the number at `at`, as "error" is in "error number is 2".
static int skip_links(const word_list *text, int at) {
  int before = at - 1;
  while (before > at - 3 && cucheck__is_one_of(text_at(text, before), "with is number no"))
    before--;
  return before;
}

bool is_called_cudas(const word_list *text, int at) {
  int before = skip_links(text, at);
  int first = before;
  while (first > before - 2 && introduces_status(text_at(text, first)))
    first--;
  return library_named_by(text_at(text, first)) == CUCHECK_CUDA;
}

// As in a date, a time, a version or a negative number.
static bool is_part_of_longer_number(const word_list *text, int at) {
  const text_word *number = &text->words[at];
  bool digits_follow = at + 1 < text->count && isdigit((unsigned char)*text_at(text, at + 1));
  if (digits_follow && number->after == number[1].before && strchr(".-:/", number->after))
    return true;
  return number->before == '-' || number->before == '.';
}

static bool follows_on_line(const word_list *text, int last, bool (*is_wanted)(const text_word *)) {
  for (int at = last - 1; at >= 0 && at >= last - LONGEST_LINE && !text->words[at].ends_line; at--)
    if (is_wanted(&text->words[at])) return true;
  return false;
}

static bool speaks_of_failure(const text_word *word) { return introduces_status(word->text); }

// The line that ends "cudaMalloc failed in a.cu:12: 2" has one number of each kind.
static bool ends_error_line(const word_list *text, int at) {
  const text_word *number = &text->words[at];
  return number->ends_line && number->mark_before == ':' && number->before == ' ' &&
         !is_extension(text, at - 1) &&
         !cucheck__is_one_of(text_at(text, at - 1), "line device gpu rank version") &&
         follows_on_line(text, at, speaks_of_failure);
}

static bool is_make(const text_word *word) {
  return cucheck__is_one_of(word->text, "make gmake") && (word->after == ':' || word->after == '[');
}

static bool is_exit_status(const word_list *text, int at) {
  for (int back = 1; back <= 3; back++)
    if (cucheck__starts_with(text_at(text, at - back), "exit")) return true;
  return follows_on_line(text, at, is_make);
}

// glog prints a failed comparison with success as "(2 vs. 0)".
static bool is_compared_with_zero(const word_list *text, int at) {
  return text->words[at].before == '(' && !strcmp(text_at(text, at + 1), "vs") &&
         !strcmp(text_at(text, at + 2), "0");
}

bool is_status_number(const word_list *text, int at, long *number) {
  const char *digits = text_at(text, at);
  bool has_prefix = cucheck__starts_with(digits, "error");
  if (!parse_number(has_prefix ? digits + strlen("error") : digits, number)) return false;
  if (is_part_of_longer_number(text, at) || is_exit_status(text, at)) return false;
  if (has_prefix || (at == text->count - 1 && at == introduction_length(text))) return true;

  if (!*number) return false; // Among other words, a zero is not what the reader asks about.
  return introduces_status(text_at(text, skip_links(text, at))) ||
         is_compared_with_zero(text, at) || ends_error_line(text, at);
}
