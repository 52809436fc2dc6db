#include "tool/cli/words.h"
#include "tool/cli/options.h"
#include "tool/cli/output.h"

#include <ctype.h>
#include <errno.h>

static void *allocate(size_t count, size_t size) {
  void *memory = calloc(count, size);
  if (!memory) give_up(EXIT_CANNOT_CHECK, "out of memory");
  return memory;
}

static bool is_word_character(char character) {
  return isalnum((unsigned char)character) || character == '_';
}

// The length of the colour code at `text`, or 0.
static size_t colour_code_length(const char *text) {
  if (!cucheck__starts_with(text, "\33[")) return 0;
  size_t length = 2 + strspn(text + 2, "0123456789;");
  return text[length] ? length + 1 : length;
}

static char *clean_copy(const char *text, size_t size) {
  char *copy = allocate(size + 1, 1);
  char *to = copy;
  for (size_t i = 0; i < size; i++)
    if (text[i]) *to++ = text[i];

  to = copy;
  for (const char *from = copy; *from;) {
    if (colour_code_length(from)) {
      from += colour_code_length(from);
    } else if (cucheck__starts_with(from, "\\n")) { // A line break, as a JSON log writes it.
      from += 2;
      *to++ = '\n';
    } else {
      *to++ = (char)tolower((unsigned char)*from++);
    }
  }
  *to = 0;
  return copy;
}

word_list split_into_words(const char *text, size_t size) {
  word_list list = {allocate(size / 2 + 1, sizeof(text_word)), 0, clean_copy(text, size)};
  char before = 0;
  char mark = 0;
  bool is_comparison = false;
  for (char *at = list.storage; *at; at++) {
    if (is_word_character(*at)) {
      const char *start = at;
      while (is_word_character(*at))
        at++;
      char next = at[strspn(at, " \t\r.")];
      list.words[list.count++] =
          (text_word){start, before, *at, mark, is_comparison, !next || next == '\n'};
      mark = 0;
      is_comparison = false;
      if (!*at) break;
    }
    if (*at != ' ') {
      is_comparison = *at == '=' && (mark == '=' || mark == '!');
      mark = *at;
    }
    before = *at;
    *at = 0;
  }
  return list;
}

void free_words(word_list *list) {
  free(list->words);
  free(list->storage);
}

int count_matching(const word_list *text, int at, const text_word *wanted, int count) {
  int length = 0;
  for (; length < count && at + length < text->count; length++) {
    const char *word = wanted[length].text;
    if (strcmp(word, "_") != 0 && strcmp(word, text->words[at + length].text) != 0) break;
  }
  return length;
}

bool has_phrase(const word_list *text, const char *phrase) {
  word_list wanted = split_into_words(phrase, strlen(phrase));
  bool found = false;
  for (int at = 0; at < text->count && !found; at++)
    found = count_matching(text, at, wanted.words, wanted.count) == wanted.count;
  free_words(&wanted);
  return found;
}

char *run_together(const word_list *list, int first) {
  size_t size = 1;
  for (int i = first; i < list->count; i++)
    size += strlen(list->words[i].text);
  char *joined = allocate(size, 1);
  char *to = joined;
  for (int i = first; i < list->count; i++)
    for (const char *from = list->words[i].text; *from; from++)
      if (*from != '_') *to++ = *from;
  return joined;
}

bool parse_number(const char *text, long *number) {
  static const char wrapping[] = " \t\r\n()[]:,.'\"";
  text += strspn(text, wrapping);
  bool is_hex = text[0] == '0' && tolower((unsigned char)text[1]) == 'x';
  char *end = NULL;
  errno = 0;
  *number = strtol(text, &end, is_hex ? 16 : 10);
  return end != text && !errno && !end[strspn(end, wrapping)];
}
