// Starts CUDA, prints a line, and fails a check once the command has gone.
#include "cucheck.h"

#include <unistd.h>

int main(void) {
  const char *folder = getenv("CUCHECK_RUN_FOLDER");
  char on_host = 0;
  CHECK(cudaFree(NULL));
  puts("ready");
  fflush(stdout);
  while (folder && !access(folder, F_OK)) usleep(10000);
  CHECK(cudaFree(&on_host));
}
