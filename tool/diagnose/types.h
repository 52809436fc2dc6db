// What a parameter's type says, as the demangler writes it.
#pragma once
#include <stdbool.h>
#include <stddef.h>

typedef enum { NOT_A_NUMBER, SIGNED_INTEGER, UNSIGNED_INTEGER, FLOATING_POINT } number_kind;

number_kind number_kind_of(const char *type);

typedef struct {
  size_t size, alignment; // Both are 0 for void, and for a struct of the program's own.
  bool is_const;
} element_type;

// Of a pointer type, such as "float4 const*".
element_type element_of(const char *pointer_type);
