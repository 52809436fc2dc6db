#include "tool/cli/status_names.h"
#include "src/base/text.h"
#include "tool/cli/status_messages.h"

#include <ctype.h>
#include <strings.h>

enum { LONGEST_KEY = 80 };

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

static void offer_status(readings *found, evidence strength, const status_cursor *at) {
  offer(found, strength, (reading){.library = at->library, .code = at->status->code});
}

// Whether it is a call's last argument, or the right side of a comparison.
static bool is_in_code(const text_word *name) {
  return name->follows_comparison || (name->mark_before == ',' && name->after == ')');
}

static bool has_number_beside(const word_list *text, int at, int wanted) {
  long number = 0;
  if (at > 0 && parse_number(text->words[at - 1].text, &number) && number == wanted) return true;
  return at + 1 < text->count && parse_number(text->words[at + 1].text, &number) &&
         number == wanted;
}

// Of two statuses with one name, the later is meant unless the text has the number of the first.
void find_names(const word_list *text, readings *found) {
  for (int i = 0; i < text->count; i++) {
    const text_word *word = &text->words[i];
    status_cursor named = {0};
    for (status_cursor at = {0}; next_status(&at);) {
      if (strcasecmp(word->text, at.status->name) != 0) continue;
      named = at;
      if (has_number_beside(text, i, at.status->code)) break;
    }
    if (named.status) offer_status(found, is_in_code(word) ? BY_NAME_IN_CODE : BY_NAME, &named);
  }
}

// What follows the library's prefix, as "invalidvalue" does in CUBLAS_STATUS_INVALID_VALUE.
static const char *stem_of(const key *name, int library) {
  const char *prefix = cucheck__describe_library(cucheck__family_of(library))->key;
  const char *stem = name->text + strlen(prefix);
  if (cucheck__starts_with(stem, "status")) return stem + strlen("status");
  return cucheck__starts_with(stem, "error") ? stem + strlen("error") : stem;
}

static bool ends_with(const char *text, const char *end) {
  size_t length = strlen(text);
  return length >= strlen(end) && !strcmp(text + length - strlen(end), end);
}

// A text with its words run together, so that spaces and underscores make no difference.
typedef struct {
  char *whole;
  char *subject; // What follows an introduction such as "CUDA error".
  library_set likely;
} loose_text;

static void match_loosely(const loose_text *text, const status_cursor *at, readings *found) {
  enum { SHORTEST_END = 5, SHORTEST_PHRASE = 10 }; // Less would match by accident.
  key name = key_of(at->status->name);
  const char *stem = stem_of(&name, at->library);
  size_t subject_length = strlen(text->subject);
  bool is_likely = text->likely >> at->library & 1;
  if (is_likely && !strcmp(text->subject, stem)) offer_status(found, BY_NAME, at);

  // "CUDA error: out of memory" is the runtime's message, though it spells the driver's name.
  if (!strcmp(text->whole, name.text)) offer_status(found, BY_MESSAGE, at);

  // Other libraries word a status as they name it.
  if (is_likely && strlen(stem) >= SHORTEST_PHRASE && strstr(text->whole, stem))
    offer_status(found, cucheck__is_cuda(at->library) ? BY_END_OF_NAME : BY_MESSAGE, at);

  bool is_end = subject_length >= SHORTEST_END && ends_with(name.text, text->subject);
  if (is_end && (is_likely || !text->likely)) offer_status(found, BY_END_OF_NAME, at);

  if (at->library == CUCHECK_CUDA && subject_length >= SHORTEST_PHRASE &&
      strstr(key_of(runtime_message(at->status->code)).text, text->subject))
    offer_status(found, BY_PART_OF_MESSAGE, at);
}

void find_loose_names(const word_list *text, library_set mentioned, readings *found) {
  library_set others = mentioned & ~(unsigned)RUNTIME;
  loose_text loose = {run_together(text, 0), run_together(text, introduction_length(text)),
                      others ? others : mentioned};
  for (status_cursor at = {0}; next_status(&at);)
    match_loosely(&loose, &at, found);
  free(loose.whole);
  free(loose.subject);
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

// In a longer text, that is a word which begins as the names of statuses do.
static key misspelt_name(const word_list *text) {
  enum { SHORTEST_NAME = 12 };
  for (int i = 0; i < text->count; i++) {
    const char *word = text->words[i].text;
    bool begins_well =
        cucheck__starts_with(word, "cu") && (strstr(word, "error") || strstr(word, "status"));
    if (begins_well && strlen(word) >= SHORTEST_NAME && !ends_with(word, "_t")) return key_of(word);
  }
  bool ends_in_number = text->count && isdigit((unsigned char)*text->words[text->count - 1].text);
  if (ends_in_number) return key_of("");
  char *joined = run_together(text, 0);
  key whole = key_of(joined);
  free(joined);
  return whole;
}

void list_nearest_names(const word_list *text, char *list, size_t size) {
  enum { NEAREST = 4 };
  struct {
    const char *name;
    int score;
  } nearest[NEAREST + 1];
  int count = 0;
  key wanted = misspelt_name(text);
  if (!*wanted.text) return;
  for (status_cursor at = {0}; next_status(&at);) {
    // Of two names that are equally near, the shorter comes first.
    key name = key_of(at.status->name);
    int distance = distance_within(wanted.text, name.text);
    if (4 * distance > (int)strlen(wanted.text)) continue;
    int score = distance * LONGEST_KEY + (int)strlen(name.text);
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
