#include "tool/cli/status_search.h"
#include "tool/cli/status_causes.h"
#include "tool/cli/status_clues.h"
#include "src/base/text.h"
#include "src/model/status.h"

#include <ctype.h>
#include <strings.h>

enum { LONGEST_KEY = 80, RUNTIME = 1U << CUCHECK_CUDA, DRIVER = 1U << CUCHECK_DRIVER };

// A name's letters and digits, in lower case.
typedef struct {
  char text[LONGEST_KEY + 1];
} key;

static key key_of(const char *text) {
  key result = {""};
  for (size_t length = 0; *text && length < LONGEST_KEY; text++)
    if (isalnum((unsigned char)*text)) result.text[length++] = (char)tolower((unsigned char)*text);
  return result;
}

typedef struct {
  int library;
  int row;
  const cucheck__status *status;
} status_cursor;

// Steps through the statuses of every library, from a cursor that is all zeros.
static bool next_status(status_cursor *at) {
  if (at->row == cucheck__describe_library(at->library)->status_count) {
    at->row = 0;
    if (++at->library == CUCHECK__LIBRARY_COUNT) return false;
  }
  at->status = &cucheck__describe_library(at->library)->statuses[at->row++];
  return true;
}

// The driver's statuses have the runtime's numbers, so one of the two is enough.
static bool is_same_status(reading a, reading b) {
  bool both_are_cuda = (1U << a.library | 1U << b.library) == (RUNTIME | DRIVER);
  return a.code == b.code && (a.library == b.library || both_are_cuda);
}

static void offer(readings *found, evidence strength, reading offered) {
  if (!offered.code) strength = BY_SUCCESS;
  if (strength < found->evidence) return;
  if (strength > found->evidence) *found = (readings){.evidence = strength};
  for (int i = 0; i < found->count; i++)
    if (is_same_status(found->all[i], offered)) return;
  if (found->count == MOST_READINGS)
    found->has_more = true;
  else
    found->all[found->count++] = offered;
}

static void offer_status(readings *found, evidence strength, const status_cursor *at) {
  offer(found, strength, (reading){.library = at->library, .code = at->status->code});
}

static void find_names(const word_list *text, readings *found) {
  for (int i = 0; i < text->count; i++)
    for (status_cursor at = {0}; next_status(&at);)
      if (!strcasecmp(text->words[i].text, at.status->name)) offer_status(found, BY_NAME, &at);
}

// What follows the library's prefix, as "invalidvalue" does in CUBLAS_STATUS_INVALID_VALUE.
static const char *stem_of(const key *name, int library) {
  const char *prefix =
      cucheck__describe_library(library == CUCHECK_DRIVER ? CUCHECK_CUDA : library)->key;
  const char *stem = name->text + strlen(prefix);
  if (cucheck__starts_with(stem, "status")) return stem + strlen("status");
  return cucheck__starts_with(stem, "error") ? stem + strlen("error") : stem;
}

static bool ends_with(const char *text, const char *end) {
  size_t length = strlen(text);
  return length >= strlen(end) && !strcmp(text + length - strlen(end), end);
}

// Names that are spelt as separate words, or without their start. Shorter ones match by accident.
static void find_loose_names(const word_list *text, library_set mentioned, readings *found) {
  enum { SHORTEST_END = 5, SHORTEST_PHRASE = 10 };
  char *whole = run_together(text, 0);
  char *subject = run_together(text, introduction_length(text));
  library_set others = mentioned & ~(unsigned)RUNTIME;
  library_set likely = others ? others : mentioned;
  for (status_cursor at = {0}; next_status(&at);) {
    key name = key_of(at.status->name);
    const char *stem = stem_of(&name, at.library);
    bool is_likely = likely >> at.library & 1;
    bool is_end = strlen(subject) >= SHORTEST_END && ends_with(name.text, subject);
    bool is_inside = is_likely && strlen(stem) >= SHORTEST_PHRASE && strstr(whole, stem);
    if (!strcmp(whole, name.text) || (is_likely && !strcmp(subject, stem)))
      offer_status(found, BY_NAME, &at);
    else if (is_inside || (is_end && (is_likely || !mentioned)))
      offer_status(found, BY_END_OF_NAME, &at);
    else if (at.library == CUCHECK_CUDA && strlen(subject) >= SHORTEST_PHRASE &&
             strstr(key_of(cudaGetErrorString((cudaError_t)at.status->code)).text, subject))
      offer_status(found, BY_PART_OF_MESSAGE, &at);
  }
  free(whole);
  free(subject);
}

typedef struct {
  int code;
  word_list words;
  int first; // A leading article is often left out.
} message;

static message read_message(int code, const char *text) {
  message result = {code, split_into_words(text, strlen(text)), 0};
  const char *first = result.words.words[0].text;
  result.first = !strcmp(first, "a") || !strcmp(first, "an") || !strcmp(first, "the");
  return result;
}

typedef struct {
  int length; // in words; 0 if there is no match
  bool is_whole;
} match;

// A message that is cut short counts if enough of it is there, not ending in a word such as "is".
static match match_message(const word_list *text, int at, const message *wanted) {
  const text_word *words = wanted->words.words + wanted->first;
  int count = wanted->words.count - wanted->first;
  int length = 0;
  while (length < count && at + length < text->count &&
         !strcmp(words[length].text, text->words[at + length].text))
    length++;
  if (length == count) return (match){length, true};
  while (length && strlen(words[length - 1].text) < 3)
    length--;
  bool is_enough = length >= 3 && 5 * length >= 2 * count;
  return (match){is_enough ? length : 0, false};
}

// Many messages begin alike, so at each place only the best match counts.
static int offer_best_messages(const word_list *text, int at, const message *messages, int count,
                               readings *found) {
  match best = {0};
  for (int i = 0; i < count; i++) {
    match next = match_message(text, at, &messages[i]);
    if (next.length > best.length || (next.length == best.length && next.is_whole)) best = next;
  }
  for (int i = 0; best.length && i < count; i++) {
    match next = match_message(text, at, &messages[i]);
    if (next.length == best.length && next.is_whole == best.is_whole)
      offer(found, best.is_whole ? BY_MESSAGE : BY_START_OF_MESSAGE,
            (reading){.library = CUCHECK_CUDA, .code = messages[i].code});
  }
  return best.length;
}

// The words of cudaGetErrorString, which most checks print.
static void find_messages(const word_list *text, readings *found) {
  const cucheck__library *runtime = cucheck__describe_library(CUCHECK_CUDA);
  const char *unrecognised = cudaGetErrorString((cudaError_t)-1);
  message messages[runtime->status_count + 1];
  int count = 0;
  // Older runtimes worded this one differently.
  messages[count++] = read_message(CUCHECK__CODE(cudaErrorDevicesUnavailable),
                                   "all CUDA-capable devices are busy or unavailable");
  for (int i = 0; i < runtime->status_count; i++) {
    int code = runtime->statuses[i].code;
    const char *words = cudaGetErrorString((cudaError_t)code);
    if (strcmp(words, unrecognised) != 0) messages[count++] = read_message(code, words);
  }
  for (int at = 0; at < text->count;) {
    int matched = offer_best_messages(text, at, messages, count, found);
    at += matched ? matched : 1;
  }
  for (int i = 0; i < count; i++)
    free_words(&messages[i].words);
}

// Returns whether any of those libraries has the number.
static bool offer_number(long number, library_set libraries, bool is_bare, readings *found) {
  bool is_known = false;
  for (status_cursor at = {0}; next_status(&at);) {
    if (at.status->code != number || !(libraries >> at.library & 1)) continue;
    bool is_aside = is_bare && at.library >= CUCHECK_DRIVER;
    offer(found, BY_NUMBER, (reading){at.library, at.status->code, 0, is_aside});
    is_known = true;
  }
  int today = libraries & RUNTIME ? renumbered(number) : 0;
  if (today) offer(found, BY_NUMBER, (reading){CUCHECK_CUDA, today, number, false});
  return is_known || today;
}

// Checks say "CUDA error" for any library's status, so another library that is named comes first.
static void find_numbers(const word_list *text, library_set mentioned, readings *found) {
  for (int at = 0; at < text->count; at++) {
    long number = 0;
    if (!is_status_number(text, at, &number)) continue;
    bool is_known = offer_number(number, mentioned & ~(unsigned)RUNTIME, false, found) ||
                    offer_number(number, mentioned ? mentioned : ~0U, !mentioned, found);
    if (!is_known) found->unknown_number = number;
  }
}

readings find_statuses(const word_list *text) {
  readings found = {0};
  library_set mentioned = libraries_mentioned(text);
  find_names(text, &found);
  if (found.evidence == BY_NAME) return found;
  find_loose_names(text, mentioned, &found);
  find_messages(text, &found);
  find_numbers(text, mentioned, &found);
  return found;
}

static int least(int a, int b) { return a < b ? a : b; }

// The fewest edits that turn `wanted` into some part of `name`.
static int distance_within(const char *wanted, const char *name) {
  int length = (int)strlen(wanted);
  int row[LONGEST_KEY + 1];
  for (int i = 0; i <= length; i++)
    row[i] = i;
  int best = length;
  for (; *name; name++) {
    int diagonal = 0;
    for (int i = 1; i <= length; i++) {
      int replaced = diagonal + (wanted[i - 1] != *name);
      diagonal = row[i];
      row[i] = least(replaced, 1 + least(row[i], row[i - 1]));
    }
    best = least(best, row[length]);
  }
  return best;
}

void list_nearest_names(const word_list *text, char *list, size_t size) {
  enum { NEAREST = 4 };
  struct {
    const char *name;
    int score;
  } nearest[NEAREST + 1];
  int count = 0;
  char *joined = run_together(text, 0);
  key wanted = key_of(joined);
  free(joined);
  for (status_cursor at = {0}; next_status(&at);) {
    // Of two names that are equally near, the shorter comes first.
    key name = key_of(at.status->name);
    int score = distance_within(wanted.text, name.text) * LONGEST_KEY + (int)strlen(name.text);
    int place = count;
    for (; place && nearest[place - 1].score > score; place--)
      nearest[place] = nearest[place - 1];
    nearest[place].name = at.status->name;
    nearest[place].score = score;
    count = least(count + 1, NEAREST);
  }
  for (int i = 0; i < count; i++)
    cucheck__append(list, size, "%s%s", i ? ", " : "", nearest[i].name);
}
