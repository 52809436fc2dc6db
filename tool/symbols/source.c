#include "tool/symbols/source.h"
#include "src/base/text.h"
#include "tool/symbols/prefixes.h"

#include <sys/stat.h>

bool is_system_file(const char *path) {
  static const char *const folders[] = {"/usr/include/",   "/usr/lib/",       "/usr/lib64/",
                                        "-linux/include/", "/include/cccl/",  "/include/crt/",
                                        "/include/c++/",   "/site-packages/", "/dist-packages/"};
  for (int i = 0; i < CUCHECK__COUNT(folders); i++)
    if (strstr(path, folders[i])) return true;
  // The toolkit's folder may have its version in its name, and may hold the user's copy of samples.
  if (cucheck__starts_with(path, "/usr/local/cuda") && strstr(path, "/include/")) return true;
  const char *name = basename(path);
  return !strcmp(name, "cucheck.h") || !strcmp(name, "cuda_runtime.h");
}

bool is_system_function(const char *name) {
  static const char *const starts[] = {
      "thrust::", "cub::",       "cuda::std::",      "cuda::__", "cooperative_groups::",
      "std::",    "__gnu_cxx::", "libcudart_static", "__cuda",   "__nv_",
      "__assert", "cucheck__"};
  return starts_with_any(name, starts, CUCHECK__COUNT(starts));
}

// A pipe or a device that is named as a source file could keep the reader waiting.
static FILE *open_regular_file(const char *path) {
  struct stat status;
  return !stat(path, &status) && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
}

static void skip_line(FILE *source) {
  for (int c = 0; c != '\n' && c != EOF;)
    c = getc_unlocked(source);
}

void read_source_line(const char *file, int line, char *text, size_t size) {
  char found[4096];
  FILE *source = line > 0 ? open_regular_file(file) : NULL;
  *text = 0;
  if (!source) return;
  for (int at = 1; at < line && !feof(source) && !ferror(source); at++)
    skip_line(source);
  if (fgets(found, sizeof found, source)) {
    found[strcspn(found, "\r\n")] = 0;
    for (char *tab = strchr(found, '\t'); tab; tab = strchr(tab, '\t'))
      *tab = ' ';
    cucheck__copy(text, size, found + strspn(found, " "));
  }
  fclose(source);
}
