#include "tool/cli/status_messages.h"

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

void find_messages(const word_list *text, readings *found) {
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
