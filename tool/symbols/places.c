#include "tool/symbols/places.h"
#include "src/base/text.h"
#include "tool/symbols/host_frames.h"
#include "tool/symbols/names.h"
#include "tool/symbols/source.h"
#include "tool/symbols/static_libraries.h"

#include <ctype.h>

// What a walk has learned so far, on its way from the innermost frame outward.
typedef struct {
  user_stack *found;
  const char *module;
  uint64_t offset;
  const char *stub; // the symbol of the last frame, if that was the stub of a launch
  bool finished;
} stack_walk;

static bool has_lines(const user_stack *found) { return found->frames[0].line > 0; }

static void forget_frames(user_stack *found) {
  memset(found->frames, 0, sizeof found->frames);
  found->count = 0;
}

static bool is_interpreter(const char *module) {
  const char *name = basename(module);
  return cucheck__starts_with(name, "python") || cucheck__starts_with(name, "libpython") ||
         strstr(module, "/lib-dynload/");
}

static bool is_python_package(const char *module) {
  return strstr(module, "/site-packages/") || strstr(module, "/dist-packages/");
}

static void name_library(user_stack *found, const char *call) {
  static const struct {
    const char *prefix, *name;
  } libraries[] = {{"cublas", "cuBLAS"},     {"cufft", "cuFFT"},       {"cudnn", "cuDNN"},
                   {"curand", "cuRAND"},     {"cusolver", "cuSOLVER"}, {"cusparse", "cuSPARSE"},
                   {"cutensor", "cuTENSOR"}, {"nccl", "NCCL"},         {"npp", "NPP"},
                   {"nvjpeg", "nvJPEG"},     {"nvshmem", "NVSHMEM"},   {"cufile", "cuFile"}};
  // Where the function was not exported, the call is the name of the library's file.
  if (cucheck__starts_with(call, "lib")) call += strlen("lib");
  for (int i = 0; i < CUCHECK__COUNT(libraries); i++)
    if (!strncasecmp(call, libraries[i].prefix, strlen(libraries[i].prefix)))
      cucheck__copy(found->library, sizeof found->library, libraries[i].name);
}

// The frames before a call were that call's own, unless their lines show them to be the user's.
static void note_call(user_stack *found, const char *call) {
  if (has_lines(found)) return;
  forget_frames(found);
  cucheck__copy(found->call, sizeof found->call, call);
  name_library(found, call);
}

static bool is_runtime_call(const char *name) {
  return cucheck__starts_with(name, "cuda") && isupper((unsigned char)name[strlen("cuda")]);
}

// nvcc names a stub after its kernel, as in __device_stub__Z5scalePf. The caller frees the result,
// which is NULL for the stubs of clang and for the wrapper that nvcc adds to a template's.
static char *kernel_of_stub(const char *stub) {
  static const char prefix[] = "__device_stub_";
  char *whole = demangle_whole(stub);
  char *start = whole ? strstr(whole, "__device_stub__Z") : NULL;
  char *kernel =
      start ? strndup(start + strlen(prefix), strcspn(start, "(") - strlen(prefix)) : NULL;
  free(whole);
  return kernel;
}

// The host's and the device's compilers spell some template arguments differently.
static bool is_same_function(const char *symbol, const char *kernel) {
  function_name ours = plain_name(symbol), theirs = plain_name(kernel);
  if (!cucheck__starts_with(symbol, "_Z"))
    return !strcmp(ours.text, without_namespaces(theirs.text));
  if (strcmp(ours.text, theirs.text) != 0) return false;
  char *our_whole = demangle_whole(symbol), *their_whole = demangle_whole(kernel);
  bool both_templates = our_whole && their_whole && cucheck__starts_with(our_whole, "void ") &&
                        cucheck__starts_with(their_whole, "void ");
  bool same = both_templates || (our_whole && their_whole && !strcmp(our_whole, their_whole));
  free(our_whole);
  free(their_whole);
  return same;
}

// nvcc gives each kernel a host function of the same name, whose line is the kernel's definition.
// It calls the stub, or jumps there and leaves no frame.
static bool is_kernels_host_function(const char *symbol, const char *stub) {
  char *kernel = kernel_of_stub(stub);
  bool same = kernel && is_same_function(symbol, kernel);
  free(kernel);
  return same;
}

static void add_frame(stack_walk *walk, const char *file, int line, const char *function) {
  user_stack *found = walk->found;
  if (line && !has_lines(found)) forget_frames(found);
  if ((!line && has_lines(found)) || found->count == MOST_USER_FRAMES) return;
  source_place *place = &found->frames[found->count++];
  cucheck__copy_path(place->file, sizeof place->file, line ? file : walk->module);
  cucheck__copy(place->function, sizeof place->function, function);
  place->line = line;
  place->offset = walk->offset;
}

static void find_path(const code_frame *frame, char path[PATH_MAX]) {
  const char *file = frame->file;
  *path = 0;
  if (*file != '/' && *frame->folder == '/') {
    cucheck__append(path, PATH_MAX, "%s/", frame->folder);
    if (cucheck__starts_with(file, "./")) file += strlen("./");
  }
  cucheck__append(path, PATH_MAX, "%s", file);
}

static void visit_frame(stack_walk *walk, const code_frame *frame) {
  if (strstr(frame->function, "__device_stub_")) {
    if (!walk->stub) walk->stub = frame->function;
    return;
  }
  const char *stub = walk->stub;
  walk->stub = NULL;
  if (stub && is_kernels_host_function(frame->function, stub)) return;

  char path[PATH_MAX];
  find_path(frame, path);
  function_name name = plain_name(frame->function);
  bool is_system = is_system_function(name.text) || (frame->line && is_system_file(path));
  if ((is_system || !frame->line) && is_runtime_call(name.text))
    note_call(walk->found, name.text);
  else if (!is_system)
    add_frame(walk, path, frame->line, without_namespaces(name.text));
  walk->finished |= !strcmp(name.text, "main");
}

static void visit_address(stack_walk *walk) {
  code_frame frames[MOST_INLINED_FRAMES];
  char call[sizeof walk->found->call];
  if (is_system_file(walk->module) && !has_debug_information(walk->module)) return;
  if (find_static_library_call(walk->module, walk->offset, call, sizeof call)) {
    note_call(walk->found, call);
    return;
  }
  int count = find_host_frames(walk->module, walk->offset, frames, MOST_INLINED_FRAMES);
  if (!count) add_frame(walk, "", 0, "");
  for (int i = 0; i < count; i++)
    visit_frame(walk, &frames[i]);
}

void find_user_stack(const incident *posted, stack_index index, user_stack *found) {
  const call_stack *stack = &posted->stacks[index];
  stack_walk walk = {.found = found};
  memset(found, 0, sizeof *found);
  note_call(found, stack->library_call);
  for (int i = 0; i < stack->depth; i++) {
    walk.module = posted->modules[stack->frames[i].module];
    walk.offset = stack->frames[i].offset;
    // A deep stack can be cut off before it reaches the interpreter.
    found->from_python |= is_interpreter(walk.module) || is_python_package(walk.module);
    walk.finished |= is_interpreter(walk.module);
    walk.finished |= has_lines(found) && found->count == MOST_USER_FRAMES;
    if (!walk.finished) visit_address(&walk);
  }
}
