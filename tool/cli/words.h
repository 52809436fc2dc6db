// Text as people type or paste it, cut into words.
#pragma once
#include <stdbool.h>
#include <stddef.h>

typedef struct {
  const char *text; // letters, digits and underscores, in lower case
  char before;      // the character on either side of it, or 0 at an end of the text
  char after;
  char mark_before; // the nearest character before it that is no space, unless that is in a word
  bool follows_comparison; // That mark ends == or !=.
  bool ends_line;
} text_word;

typedef struct {
  text_word *words;
  int count;
  char *storage;
} word_list;

// A terminal's colour codes are dropped, and so are zero bytes, which makes UTF-16 readable.
word_list split_into_words(const char *text, size_t size);
void free_words(word_list *list);

// How many of the words from `at` on are the first of `wanted`, in which _ stands for any word.
int count_matching(const word_list *text, int at, const text_word *wanted, int count);
bool has_phrase(const word_list *text, const char *phrase);

// The letters and digits of the words from `first` on, with nothing between them. Free it.
char *run_together(const word_list *list, int first);

// Decimal or hex, with any space or brackets around it. A leading zero does not make it octal.
bool parse_number(const char *text, long *number);
