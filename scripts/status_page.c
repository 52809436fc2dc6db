// Prints docs/statuses.md from the header's tables.
#include "cucheck.h"

static void print_status(int library, int code, const char *name) {
  const char *text = cucheck_text(library, code);
  int fatal = (library == CUCHECK_CUDA || library == CUCHECK_DRIVER) && cucheck_is_fatal(code);
  int has_sentence = strcmp(text, "the call failed") != 0;
  printf("| %d | `%s` | %s%s |\n", code, name, fatal ? "**Fatal:** " : "",
         has_sentence ? text : "");
}

#define PRINT_STATUS(code, name, text) print_status(library, code, #name);
#define PRINT_LIBRARY(id, key, title, type, success, guard, rows) \
  library = id; \
  printf("\n## " title "\n\n`" #type "`, through `cucheck_" #key "_name` and `cucheck_" #key \
         "_text`.\n\n" \
         "| Number | Name | Meaning |\n|---|---|---|\n"); \
  rows(PRINT_STATUS)

int main(void) {
  int library = 0;
  printf("<!-- Generated from src/status_table.h by `make statuses`. -->\n"
         "# Statuses\n\n"
         "Every status that cucheck names, including those that newer toolkits have removed. After "
         "a fatal one, CUDA\n"
         "is lost to the process, which must be restarted. Where no meaning is given, a report has "
         "the name alone.\n");
  CUCHECK_LIBRARIES(PRINT_LIBRARY)
  return fflush(stdout) != 0;
}
