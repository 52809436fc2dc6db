#include "tool/diagnose/types.h"
#include "src/base/text.h"

typedef struct {
  const char *name;
  const char *vector_name; // Without its count, as in "uchar" for uchar4.
  size_t size;
  number_kind kind;
} scalar;

static const scalar scalars[] = {
    {"bool", NULL, 1, UNSIGNED_INTEGER},
    {"char", "char", 1, SIGNED_INTEGER},
    {"signed char", NULL, 1, SIGNED_INTEGER},
    {"unsigned char", "uchar", 1, UNSIGNED_INTEGER},
    {"short", "short", 2, SIGNED_INTEGER},
    {"unsigned short", "ushort", 2, UNSIGNED_INTEGER},
    {"int", "int", 4, SIGNED_INTEGER},
    {"unsigned int", "uint", 4, UNSIGNED_INTEGER},
    {"long", "long", 8, SIGNED_INTEGER},
    {"unsigned long", "ulong", 8, UNSIGNED_INTEGER},
    {"long long", "longlong", 8, SIGNED_INTEGER},
    {"unsigned long long", "ulonglong", 8, UNSIGNED_INTEGER},
    {"__int128", NULL, 16, SIGNED_INTEGER},
    {"unsigned __int128", NULL, 16, UNSIGNED_INTEGER},
    {"float", "float", 4, FLOATING_POINT},
    {"double", "double", 8, FLOATING_POINT},
    {"__half", "__half", 2, NOT_A_NUMBER},
    {"__nv_bfloat16", "__nv_bfloat16", 2, NOT_A_NUMBER},
};

number_kind number_kind_of(const char *type) {
  for (int i = 0; i < CUCHECK__COUNT(scalars); i++)
    if (!strcmp(type, scalars[i].name)) return scalars[i].kind;
  return NOT_A_NUMBER;
}

// Returns how many of that scalar the type holds, or 0 if it is another type.
static size_t count_components(const char *type, const scalar *component) {
  if (!strcmp(type, component->name)) return 1;
  if (!component->vector_name || !cucheck__starts_with(type, component->vector_name)) return 0;
  const char *count = type + strlen(component->vector_name);
  return count[0] >= '1' && count[0] <= '4' && !count[1] ? (size_t)(count[0] - '0') : 0;
}

static bool drop_ending(char *text, const char *ending) {
  size_t length = strlen(text);
  if (length < strlen(ending) || strcmp(text + length - strlen(ending), ending) != 0) return false;
  text[length - strlen(ending)] = 0;
  return true;
}

element_type element_of(const char *pointer_type) {
  enum { LARGEST_ALIGNMENT = 16 };
  char type[64];
  element_type element = {0};
  cucheck__copy(type, sizeof type, pointer_type);
  if (!drop_ending(type, "*")) return element;
  drop_ending(type, " restrict");
  drop_ending(type, " volatile");
  element.is_const = drop_ending(type, " const");
  if (drop_ending(type, "*")) element.size = element.alignment = sizeof(void *);
  for (int i = 0; i < CUCHECK__COUNT(scalars) && !element.size; i++) {
    size_t count = count_components(type, &scalars[i]);
    element.size = count * scalars[i].size;
    element.alignment = count == 3 ? scalars[i].size : element.size;
  }
  if (element.alignment > LARGEST_ALIGNMENT) element.alignment = LARGEST_ALIGNMENT;
  return element;
}
