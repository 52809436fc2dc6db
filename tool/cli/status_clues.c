#include "tool/cli/status_clues.h"
#include "src/base/text.h"
#include "src/model/status.h"

#include <ctype.h>

enum { NO_LIBRARY = -1 };

#define IS_ONE_OF(text, ...) is_one_of(text, (const char *[]){__VA_ARGS__, NULL})
static bool is_one_of(const char *text, const char *const *choices) {
  while (*choices && strcmp(text, *choices) != 0)
    choices++;
  return *choices;
}

static const char *text_at(const word_list *text, int at) {
  return at >= 0 && at < text->count ? text->words[at].text : "";
}

static bool is_extension(const word_list *text, int at) {
  return at >= 0 && at < text->count && text->words[at].before == '.' &&
         IS_ONE_OF(text_at(text, at), "c", "cc", "cpp", "cxx", "cu", "cuh", "h", "hpp", "py");
}

static bool is_in_path(const word_list *text, int at) {
  const text_word *part = &text->words[at];
  return part->before == '/' || part->after == '/' || part->after == '\\' ||
         is_extension(text, at + 1);
}

// A library is named by itself, or by one of its functions or types.
static int library_named_by(const char *name) {
  if (!strcmp(name, "runtime")) return CUCHECK_CUDA;
  if (!strcmp(name, "curesult")) return CUCHECK_DRIVER;
  for (int library = 0; library < CUCHECK__LIBRARY_COUNT; library++)
    if (cucheck__starts_with(name, cucheck__describe_library(library)->key)) return library;
  return NO_LIBRARY;
}

library_set libraries_mentioned(const word_list *text) {
  library_set mentioned = 0;
  for (int at = 0; at < text->count; at++) {
    int library = library_named_by(text_at(text, at));
    if (library != NO_LIBRARY && !is_in_path(text, at)) mentioned |= 1U << library;
  }
  return mentioned;
}

static bool introduces_status(const char *text) {
  return IS_ONE_OF(text, "err", "rc", "ret", "returned", "returns", "failed", "failure") ||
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

// As in a date, a time, a version or a negative number.
static bool is_part_of_longer_number(const word_list *text, int at) {
  const text_word *number = &text->words[at];
  bool digits_follow = at + 1 < text->count && isdigit((unsigned char)*text_at(text, at + 1));
  if (digits_follow && number->after == number[1].before && strchr(".-:/", number->after))
    return true;
  return number->before == '-' || number->before == '.';
}

static bool follows_on_line(const word_list *text, int last, bool (*is_wanted)(const char *)) {
  enum { FARTHEST = 40 };
  for (int at = last - 1; at >= 0 && at >= last - FARTHEST && !text->words[at].ends_line; at--)
    if (is_wanted(text_at(text, at))) return true;
  return false;
}

// The line that ends "cudaMalloc failed in a.cu:12: 2" has one number of each kind.
static bool ends_error_line(const word_list *text, int at) {
  const text_word *number = &text->words[at];
  return number->ends_line && number->follows_colon && number->before == ' ' &&
         !is_extension(text, at - 1) &&
         !IS_ONE_OF(text_at(text, at - 1), "line", "device", "gpu", "rank", "version") &&
         follows_on_line(text, at, introduces_status);
}

static bool is_make(const char *text) { return IS_ONE_OF(text, "make", "gmake"); }

static bool is_exit_status(const word_list *text, int at) {
  for (int back = 1; back <= 3; back++)
    if (cucheck__starts_with(text_at(text, at - back), "exit")) return true;
  return follows_on_line(text, at, is_make);
}

bool is_status_number(const word_list *text, int at, long *number) {
  const char *digits = text_at(text, at);
  bool has_prefix = cucheck__starts_with(digits, "error");
  if (!parse_number(has_prefix ? digits + strlen("error") : digits, number)) return false;
  if (is_part_of_longer_number(text, at) || is_exit_status(text, at)) return false;
  if (has_prefix || (at == text->count - 1 && at == introduction_length(text))) return true;

  const char *previous = text_at(text, at - 1);
  if (!strcmp(previous, "with")) previous = text_at(text, at - 2);
  bool is_compared = !strcmp(text_at(text, at + 1), "vs"); // glog prints "(2 vs. 0)".
  return introduces_status(previous) || is_compared || ends_error_line(text, at);
}
