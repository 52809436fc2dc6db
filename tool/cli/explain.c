#include "tool/cli/explain.h"
#include "tool/cli/options.h"
#include "tool/cli/output.h"
#include "tool/cli/status_lore.h"

#include <ctype.h>
#include <errno.h>

enum { ANY_LIBRARY = -1, LONGEST_KEY = 80, NEAREST = 4 };
static const char wrapping[] = " \t\r\n()[]:,.'\"";

bool parse_number(const char *text, long *number) {
  char *end = NULL;
  text += strspn(text, wrapping);
  errno = 0;
  *number = strtol(text, &end, text[0] == '0' && tolower((unsigned char)text[1]) == 'x' ? 16 : 10);
  return end != text && !errno && !end[strspn(end, wrapping)];
}

typedef struct {
  char text[LONGEST_KEY + 1];
} key;

// Only letters and digits count, in any case.
static key key_of(const char *text) {
  key made = {""};
  for (size_t length = 0; *text && length < LONGEST_KEY; text++)
    if (isalnum((unsigned char)*text)) made.text[length++] = (char)tolower((unsigned char)*text);
  return made;
}

static const char *library_key(int library) { return cucheck__describe_library(library)->key; }
static const char *library_title(int library) { return cucheck__describe_library(library)->title; }

static int find_library(const char *name) {
  key wanted = key_of(name);
  for (int library = 0; library < CUCHECK__LIBRARY_COUNT; library++)
    if (!strcmp(wanted.text, library_key(library)) ||
        !strcmp(wanted.text, key_of(library_title(library)).text))
      return library;
  if (!strcmp(wanted.text, "runtime") || !strcmp(wanted.text, "cudart")) return CUCHECK_CUDA;
  return !strcmp(wanted.text, "cublaslt") ? CUCHECK_CUBLAS : ANY_LIBRARY;
}

typedef struct {
  int library, code;
  const char *name;
  int next_row;
} status;

// Steps through the statuses of one library, or of all; start from a zeroed one.
static bool next_status(status *at, int only) {
  for (;; at->library++, at->next_row = 0) {
    if (at->library == CUCHECK__LIBRARY_COUNT) return false;
    const cucheck__library *table = cucheck__describe_library(at->library);
    if (at->next_row == table->status_count || (only != ANY_LIBRARY && at->library != only))
      continue;
    at->code = table->statuses[at->next_row].code;
    at->name = table->statuses[at->next_row++].name;
    return true;
  }
}

static void describe(int library, int code, bool in_full) {
  bool runtime = library == CUCHECK_CUDA || library == CUCHECK_DRIVER;
  const char *causes = usual_causes(runtime ? CUCHECK_CUDA : library, code);
  printf("%s: %s (%d): %s\n", library_title(library), cucheck__status_name(library, code), code,
         cucheck__status_text(library, code));
  if (!code || !in_full) return;
  printf("  fatal:  %s\n",
         runtime && cucheck__is_sticky(code) ? "yes. CUDA is lost to the process; restart it"
         : runtime && cucheck__is_start_up_failure(code)
             ? "CUDA cannot be used until the cause is removed"
         : runtime && code == cudaErrorUnknown ? "it may be; see whether the next call works"
         : runtime                             ? "no. The program can go on"
                   : "not in itself, but an earlier kernel's fault can hide behind it");
  if (causes) printf("  causes: %s\n", causes);
}

static int explain_number(int library, long number) {
  int found = 0, today = library == ANY_LIBRARY || library == CUCHECK_CUDA ? renumbered(number) : 0;
  // With no library named, those that cucheck knows only by name get one line.
  for (status at = {0}; next_status(&at, library);)
    if (at.code == number)
      found++, describe(at.library, at.code, library != ANY_LIBRARY || at.library < CUCHECK_DRIVER);
  if (today) {
    printf("%sBefore CUDA 10.1, the runtime's %ld was today's %d:\n", found ? "\n" : "", number,
           today);
    describe(CUCHECK_CUDA, today, true);
  }
  return found + !!today;
}

// The fewest edits that turn `wanted` into some part of `name`.
static int distance_within(const char *wanted, const char *name) {
  int row[LONGEST_KEY + 1], length = (int)strlen(wanted), best = length;
  for (int i = 0; i <= length; i++)
    row[i] = i;
  for (; *name; name++) {
    for (int i = 1, diagonal = 0; i <= length; i++) {
      int replaced = diagonal + (wanted[i - 1] != *name),
          skipped = 1 + (row[i] < row[i - 1] ? row[i] : row[i - 1]);
      diagonal = row[i];
      row[i] = replaced < skipped ? replaced : skipped;
    }
    if (row[length] < best) best = row[length];
  }
  return best;
}

static _Noreturn void offer_nearest(int library, const char *text) {
  const char *nearest[NEAREST + 1] = {0};
  int scores[NEAREST + 1], count = 0;
  char list[512] = "";
  for (status at = {0}; next_status(&at, library);) {
    int score =
            distance_within(key_of(text).text, key_of(at.name).text) * 1000 + (int)strlen(at.name),
        i = count;
    for (; i && scores[i - 1] > score; i--)
      scores[i] = scores[i - 1], nearest[i] = nearest[i - 1];
    scores[i] = score, nearest[i] = at.name;
    count += count < NEAREST;
  }
  for (int i = 0; i < count; i++)
    CUCHECK__APPEND(list, "%s%s", i ? ", " : "", nearest[i]);
  give_up(EXIT_FOUND, "no status is called '%.100s'; the nearest are %s", text, list);
}

// The whole name, or else its end, as in "illegal address".
static int explain_name(int library, const char *text) {
  key wanted = key_of(text);
  size_t length = strlen(wanted.text);
  int found = 0;
  for (int whole = 1; whole >= 0 && !found && length >= 5; whole--)
    for (status at = {0}; next_status(&at, library);) {
      key name = key_of(at.name);
      size_t skipped = whole || strlen(name.text) < length ? 0 : strlen(name.text) - length;
      if (!strcmp(name.text + skipped, wanted.text)) found++, describe(at.library, at.code, true);
    }
  return found;
}

// The runtime's own words, as other checkers print them, alone or within a pasted line. The longest
// match wins.
static int explain_message(const char *text) {
  int best = 0;
  size_t longest = 0;
  for (status at = {0}; next_status(&at, CUCHECK_CUDA);) {
    const char *message = cudaGetErrorString((cudaError_t)at.code);
    if (strlen(message) > longest && strcasestr(text, message))
      best = at.code, longest = strlen(message);
  }
  if (longest) describe(CUCHECK_CUDA, best, true);
  return longest > 0;
}

int explain(int count, char **words) {
  int library = count > 1 ? find_library(words[0]) : ANY_LIBRARY;
  char text[256] = "";
  long number = 0;
  if (!count || *words[0] == '-') give_up(EXIT_USAGE, "usage: cucheck explain [LIBRARY] CODE");
  if (count == 2 && library == ANY_LIBRARY && parse_number(words[1], &number) &&
      !strchr(words[1], '(')) {
    for (int i = 0; i < CUCHECK__LIBRARY_COUNT; i++)
      CUCHECK__APPEND(text, "%s%s", i ? ", " : "", library_key(i));
    give_up(EXIT_USAGE, "no library is called '%.100s'; there are %s", words[0], text);
  }
  for (int i = library != ANY_LIBRARY; i < count; i++)
    CUCHECK__APPEND(text, "%s%s", *text ? " " : "", words[i]);
  if (parse_number(text + (strncasecmp(text, "error", 5) ? 0 : 5), &number)) {
    if (explain_number(library, number)) return 0;
    give_up(EXIT_FOUND, "%s has no status %ld that this version knows",
            library == ANY_LIBRARY ? "CUDA" : library_title(library), number);
  }
  // As pasted from a report: "cudaErrorIllegalAddress (700)". The name decides.
  char name[sizeof text] = "";
  CUCHECK__APPEND(name, "%.*s", (int)strcspn(text + 1, "(") + 1, text);
  if (explain_name(library, name) || (library <= CUCHECK_CUDA && explain_message(text))) return 0;
  offer_nearest(library, name);
}
