#include "tool/cli/explain.h"
#include "tool/cli/options.h"
#include "tool/cli/output.h"
#include "tool/cli/own_reports.h"
#include "tool/cli/status_causes.h"
#include "tool/cli/status_messages.h"
#include "tool/cli/status_names.h"
#include "tool/cli/status_search.h"

#include <errno.h>
#include <unistd.h>

enum { LONGEST_TEXT = 1 << 20 };

static const char usage[] = "usage: cucheck explain [LIBRARY] [TEXT], where TEXT is a number, a "
                            "name or a pasted error; without it, standard input is read";

static const char *describe_fatality(int library, int code) {
  if (!cucheck__is_cuda(library))
    return "not in itself, but an earlier kernel's fault can hide behind it";
  if (cucheck__is_sticky(code)) return "yes. CUDA is lost to the process; restart it";
  if (cucheck__is_start_up_failure(code)) return "CUDA cannot be used until the cause is removed";
  if (code == cudaErrorUnknown || cucheck__property_of(library, code) == CUCHECK__IS_MAY_STICK)
    return "it may be; see whether the next call works";
  return "no. The program can go on";
}

static void print_reading(const reading *status) {
  int library = status->library;
  int code = status->code;
  if (status->old_number)
    printf("Before CUDA 10.1, the runtime's %ld was today's %d:\n", status->old_number, code);
  printf("%s: %s (%d): %s\n", cucheck__describe_library(library)->title,
         cucheck__status_name(library, code), code, cucheck__status_text(library, code));
  if (!code || status->is_aside) return;

  int table = cucheck__family_of(library);
  printf("  fatal:  %s\n", describe_fatality(library, code));
  if (usual_causes(table, code)) printf("  causes: %s\n", usual_causes(table, code));
  if (table == CUCHECK_CUDA && cucheck__is_kernel_fault(code))
    printf("  next:   `cucheck PROGRAM ARGS` gives the launch and the line of device code\n");
}

static void print_readings(const readings *found) {
  for (int i = 0; i < found->count; i++) {
    if (i && found->all[i].old_number) printf("\n");
    print_reading(&found->all[i]);
  }
  if (found->has_more) printf("... and more; only the first %d are shown\n", MOST_READINGS);
}

// Any program may say "invalid argument" or "error 2", but not the runtime's longer messages.
static bool is_only_cudas(const readings *found) {
  enum { LONG_MESSAGE = 30 };
  const reading *first = &found->all[0];
  if (found->evidence == BY_NAME) return true;
  if (found->evidence == BY_NUMBER || !cucheck__is_cuda(first->library)) return false;
  return cucheck__is_sticky(first->code) || strlen(runtime_message(first->code)) >= LONG_MESSAGE;
}

// A few words alone are a plain question.
static bool may_be_anothers(const word_list *text, const readings *found) {
  enum { FEW_WORDS = 3 };
  return text->count > FEW_WORDS && !speaks_of_cuda(text) && !is_only_cudas(found);
}

static _Noreturn void refuse_library(const char *name) {
  char list[256] = "";
  for (int i = 0; i < CUCHECK__LIBRARY_COUNT; i++)
    CUCHECK__APPEND(list, "%s%s", i ? ", " : "", cucheck__describe_library(i)->key);
  give_up(EXIT_USAGE, "no library is called '%.100s'; there are %s", name, list);
}

static _Noreturn void refuse(const word_list *text, long unknown_number) {
  if (!text->count) give_up(EXIT_USAGE, "there is no text to explain; %s", usage);
  if (unknown_number)
    give_up(EXIT_FOUND, "%ld is not a status that this version knows%s", unknown_number,
            libraries_mentioned(text) ? " for that library" : "");

  long number = 0;
  bool ends_in_number = parse_number(text->words[text->count - 1].text, &number);
  const char *first = text->words[0].text;
  bool sounds_like_library = cucheck__starts_with(first, "cu") || *first == 'n';
  if (text->count == 2 && ends_in_number && sounds_like_library && !libraries_mentioned(text))
    refuse_library(first);

  char nearest[512] = "";
  list_nearest_names(text, nearest, sizeof nearest);
  if (!*nearest) give_up(EXIT_FOUND, "that text holds no name, message or number of a status");
  give_up(EXIT_FOUND, "no status has that name; the nearest are %s", nearest);
}

static bool is_only_a_library(int count, char **words) {
  for (int library = 0; count == 1 && library < CUCHECK__LIBRARY_COUNT; library++)
    if (cucheck__setting_is(words[0], cucheck__describe_library(library)->key)) return true;
  return false;
}

// Returns the size of the text, which is more than LONGEST_TEXT if it did not all fit.
static size_t gather_text(int count, char **words, char text[LONGEST_TEXT + 2]) {
  bool needs_input = !count || is_only_a_library(count, words);
  if (count && !strcmp(words[count - 1], "-")) {
    needs_input = true;
    count--;
  }
  size_t size = 0;
  for (int i = 0; i < count && size <= LONGEST_TEXT; i++)
    size += (size_t)snprintf(text + size, LONGEST_TEXT + 2 - size, "%s%s", i ? " " : "", words[i]);
  if (!needs_input || size > LONGEST_TEXT) return size;

  if (count) text[size++] = ' ';
  if (isatty(STDIN_FILENO)) fputs("Paste the error, and then press Ctrl-D.\n", stderr);
  size += fread(text + size, 1, LONGEST_TEXT + 1 - size, stdin);
  if (ferror(stdin)) give_up(EXIT_USAGE, "cannot read standard input: %s", strerror(errno));
  return size;
}

int explain(int count, char **words) {
  static char original[LONGEST_TEXT + 2];
  if (count && (!strcmp(words[0], "--help") || !strcmp(words[0], "-h"))) return puts(usage) < 0;
  size_t size = gather_text(count, words, original);
  if (size > LONGEST_TEXT)
    give_up(EXIT_USAGE,
            "that text is longer than 1 MiB; pass the part with the error, as tail does");

  word_list text = split_into_words(original, size);
  readings found = find_statuses(&text);
  bool has_own_report = explain_own_reports(&text);
  if (!found.count && !has_own_report) refuse(&text, found.unknown_number);
  if (found.count && may_be_anothers(&text, &found))
    puts("That text does not mention CUDA. If the error is CUDA's:");
  free_words(&text);
  print_readings(&found);
  return 0;
}
