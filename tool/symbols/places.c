#include "tool/symbols/places.h"
#include "tool/symbols/line_tables.h"
#include "tool/symbols/signature.h"
#include "src/text.h"
#include "tool/symbols/subprocess.h"

#include <sys/stat.h>

static bool contains_any(const char *text, const char *const *parts) {
  while (*parts && !strstr(text, *parts))
    parts++;
  return *parts;
}

bool is_system_file(const char *path) {
  return contains_any(path, (const char *[]){"/usr/include/", "/usr/lib/", "/usr/local/cuda",
                                             "-linux/include/", "/include/cccl/", "/include/crt/",
                                             "/site-packages/nvidia/", "/cuda_runtime.h", NULL}) ||
         !strcmp(basename(path), "cucheck.h");
}

static bool is_cuda_function(const char *name) {
  return cucheck_starts_with(name, "cuda") || cucheck_starts_with(name, "cufft") ||
         cucheck_starts_with(name, "cublas");
}

static bool is_plumbing(const char *name) {
  return contains_any(name, (const char *[]){"libcudart_static", "__cuda", "cucheck_", NULL}) ||
         !strcmp(name, "_start");
}

static const char *copy_line(const char *text, char *line, size_t size) {
  size_t length = strcspn(text, "\n");
  snprintf(line, size, "%.*s", (int)(length < size ? length : size - 1), text);
  return text + length + !!text[length];
}

typedef struct {
  char text[sizeof((signature *)0)->name];
} bare_name;

// Without namespace, template arguments or parameters, which addr2line gives only at times.
static bare_name bare_name_of(const char *function) {
  signature named;
  bare_name bare;
  parse_signature(function, &named);
  named.name[strcspn(named.name, "<")] = 0;
  const char *colon = strrchr(named.name, ':');
  cucheck_copy(bare.text, sizeof bare.text, colon ? colon + 1 : named.name, false);
  return bare;
}

// nvcc gives each kernel a host function of its name, which calls the stub; its line is the
// kernel's definition. It is the frame after the stub's unless it jumped there. addr2line names an
// inlined static function after its caller.
static bool is_kernel_twin(const char *function, const char *stub, bool stub_inlined,
                           const char *next_frame) {
  bare_name name = bare_name_of(function);
  return stub_inlined || strstr(stub, name.text) ||
         !strcmp(name.text, bare_name_of(next_frame).text);
}

bool choose_frame(const char *frames, const char *module, source_place *found) {
  char function[LONGEST_NAME], file[4096], stub[LONGEST_NAME] = "";
  uint64_t offset = 0, stub_offset = 0;
  bool innermost = false; // the others are calls that were inlined, and are not from the line table
  while (*frames) {
    frames = copy_line(frames, function, sizeof function);
    if (cucheck_starts_with(function, "0x")) {
      offset = strtoull(function, NULL, 16);
      innermost = true;
      continue;
    }
    frames = copy_line(frames, file, sizeof file);
    char *colon = strrchr(file, ':');
    int line = colon ? (int)strtol(colon + 1, NULL, 10) : 0;
    if (colon) *colon = 0;
    if (innermost && line > 0) correct_file(module, offset, file, sizeof file);
    innermost = false;
    bare_name name = bare_name_of(function);
    if (strstr(function, "__device_stub") || strstr(file, ".stub.c")) {
      CUCHECK_APPEND(stub, "%s", function);
      stub_offset = offset;
      continue;
    }
    bool twin = *stub && is_kernel_twin(function, stub, stub_offset == offset, frames);
    bool plumbing =
        is_plumbing(function) || (line > 0 ? is_system_file(file) : is_cuda_function(name.text));
    *stub = 0;
    if (plumbing && !*found->file && is_cuda_function(name.text) && !*found->call)
      cucheck_copy(found->call, sizeof found->call, name.text, false);
    if (plumbing || twin) continue;
    bool has_name = strcmp(function, "??") != 0;
    if (line <= 0 && *found->file && (*found->function || !has_name)) continue;
    cucheck_copy(found->file, sizeof found->file, line > 0 ? file : module, true);
    cucheck_copy(found->function, sizeof found->function, has_name ? name.text : "", false);
    found->offset = offset;
    found->line = line > 0 ? line : 0;
    if (found->line) return true;
  }
  return false;
}

void find_place(const incident *posted, stack_index index, source_place *found) {
  const call_stack *stack = &posted->stacks[index];
  memset(found, 0, sizeof *found);
  cucheck_copy(found->call, sizeof found->call, stack->library_call, false);
  for (int at = 0; at < stack->depth && !found->line;) {
    int module = stack->frames[at].module, count = 0;
    char offsets[MOST_FRAMES][24];
    const char *words[MOST_FRAMES + 5] = {"addr2line", "-afiC", "-e", posted->modules[module]};
    for (; at < stack->depth && stack->frames[at].module == module; at++, count++) {
      snprintf(offsets[count], sizeof *offsets, "%#llx",
               (unsigned long long)stack->frames[at].offset);
      words[4 + count] = offsets[count];
    }
    char *frames = output_of(words);
    if (frames)
      choose_frame(frames, posted->modules[module], found);
    else
      found->tool_missing = true;
    free(frames);
  }
}

void read_source_line(const char *file, int line, char *text, size_t size) {
  struct stat status;
  FILE *source =
      line > 0 && !stat(file, &status) && S_ISREG(status.st_mode) ? fopen(file, "re") : NULL;
  char *read = NULL;
  size_t capacity = 0;
  *text = 0;
  if (!source) return;
  while (line && getline(&read, &capacity, source) > 0)
    line--;
  if (!line) {
    read[strcspn(read, "\r\n")] = 0;
    for (char *tab = read; (tab = strchr(tab, '\t'));)
      *tab = ' ';
    cucheck_copy(text, size, read + strspn(read, " "), false);
  }
  free(read);
  fclose(source);
}
