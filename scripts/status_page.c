// Prints docs/statuses.md from the header's tables.
#include "src/model/status.h"

static void print_library(int library, const char *type) {
  const cucheck__library *table = cucheck__describe_library(library);
  printf("\n## %s\n\n`%s`, through `cucheck_%s_name` and `cucheck_%s_text`.\n\n", table->title,
         type, table->key, table->key);
  printf("| Number | Name | Meaning |\n|---|---|---|\n");
  for (int i = 0; i < table->status_count; i++) {
    const cucheck__status *status = &table->statuses[i];
    const char *text = cucheck__status_text(library, status->code);
    int has_sentence = strcmp(text, "the call failed") != 0;
    int is_of_cuda = library == CUCHECK_CUDA || library == CUCHECK_DRIVER;
    const char *mark = is_of_cuda && cucheck__is_sticky(status->code) ? "**Fatal:** " : "";
    printf("| %d | `%s` | %s%s |\n", status->code, status->name, mark, has_sentence ? text : "");
  }
}

int main(void) {
  printf(
      "<!-- Generated from src/model/status_table.h by `make pages`. -->\n"
      "# Statuses\n\n"
      "This is every status that cucheck names, including those that newer toolkits have removed.\n"
      "After a fatal one, CUDA is lost to the process, which must be restarted. Where no meaning\n"
      "is given, the name says all that is known.\n");
#define PRINT_LIBRARY(ID, key, title, type, ...) print_library(CUCHECK_##ID, #type);
  CUCHECK__LIBRARIES(PRINT_LIBRARY)
  return fflush(stdout) != 0;
}
