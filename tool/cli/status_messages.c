#include "tool/cli/status_messages.h"
#include "src/base/expression.h"
#include "tool/cli/other_wordings.h"

typedef enum { RUNTIMES, CUCHECKS, ANOTHERS } author;

typedef struct {
  reading status;
  word_list words;
  int first; // A leading article is often left out.
  author author;
} message;

enum { MOST_MESSAGES = 1024 };

typedef struct {
  int count;
  message all[MOST_MESSAGES];
} message_list;

const char *runtime_message(int code) {
  const char *text = cudaGetErrorString((cudaError_t)code);
  return strcmp(text, cudaGetErrorString((cudaError_t)-1)) != 0 ? text : "";
}

static void add_message(message_list *list, int library, int code, const char *text,
                        author its_author) {
  if (!*text || list->count == MOST_MESSAGES) return;
  word_list words = split_into_words(text, strlen(text));
  bool is_article = cucheck__is_one_of(words.words[0].text, "a an the");
  list->all[list->count++] =
      (message){{.library = library, .code = code}, words, is_article, its_author};
}

// Other libraries use some of cuBLAS's words.
static void list_messages(message_list *list, library_set mentioned) {
  library_set others = mentioned & ~(unsigned)(RUNTIME | DRIVER);
  for (status_cursor at = {0}; next_status(&at);) {
    int code = at.status->code;
    if (at.library == CUCHECK_CUDA)
      add_message(list, at.library, code, runtime_message(code), RUNTIMES);
    if (code) add_message(list, at.library, code, at.status->text, CUCHECKS);
  }
  for (int i = 0; i < CUCHECK__COUNT(other_wordings); i++) {
    int library = other_wordings[i].library;
    if (cucheck__is_cuda(library) || !others || others >> library & 1)
      add_message(list, library, other_wordings[i].code, other_wordings[i].text, ANOTHERS);
  }
}

typedef struct {
  int length; // in words; 0 if there is no match
  bool is_whole;
} match;

// A message that is cut short counts if enough of it is there, not ending in a word such as "is".
static match match_message(const word_list *text, int at, const message *wanted) {
  const text_word *words = wanted->words.words + wanted->first;
  int count = wanted->words.count - wanted->first;
  int length = count_matching(text, at, words, count);
  if (length == count) return (match){length, true};
  while (length && strlen(words[length - 1].text) < 3)
    length--;
  bool is_enough = wanted->author == RUNTIMES && length >= 3 && 5 * length >= 2 * count;
  return (match){is_enough ? length : 0, false};
}

// "UNKNOWN ERROR (34)" is how a program prints a number for which it has no name.
static bool stands_for_number(const word_list *text, int end, const message *matched) {
  long number = 0;
  return matched->status.code == cudaErrorUnknown && is_status_number(text, end, &number) &&
         text->words[end].before == '(' && !text->words[end - 1].ends_line;
}

static evidence weigh(match found, const message *matched) {
  if (matched->author == CUCHECKS) return BY_OWN_SENTENCE;
  return found.is_whole ? BY_MESSAGE : BY_START_OF_MESSAGE;
}

// Many messages begin alike, so at each place only the best match counts.
static int offer_best_messages(const word_list *text, int at, const message_list *list,
                               readings *found) {
  match best = {0};
  for (const message *each = list->all; each < list->all + list->count; each++) {
    match next = match_message(text, at, each);
    if (next.length > best.length || (next.length == best.length && next.is_whole)) best = next;
  }
  for (const message *each = list->all; best.length && each < list->all + list->count; each++) {
    match next = match_message(text, at, each);
    bool is_best = next.length == best.length && next.is_whole == best.is_whole;
    if (is_best && !stands_for_number(text, at + best.length, each))
      offer(found, weigh(best, each), each->status);
  }
  return best.length;
}

void find_messages(const word_list *text, library_set mentioned, readings *found) {
  message_list list = {0};
  list_messages(&list, mentioned);
  for (int at = 0; at < text->count;) {
    int matched = offer_best_messages(text, at, &list, found);
    at += matched ? matched : 1;
  }
  for (int i = 0; i < list.count; i++)
    free_words(&list.all[i].words);
}
