// The preprocessor's plumbing.
#pragma once

// A further scan, which MSVC's old preprocessor needs in order to split __VA_ARGS__.
#define CUCHECK__AGAIN(...) __VA_ARGS__
#define CUCHECK__JOIN(a, b, c) CUCHECK__JOIN_AS_IS(a, b, c)
#define CUCHECK__JOIN_AS_IS(a, b, c) a##b##c
#define CUCHECK__FIRST(first, ...) first
#define CUCHECK__SECOND(first, second, ...) second

// Call a macro after expanding its arguments. There are two, since one is used inside the other.
#define CUCHECK__CALL(macro, arguments) CUCHECK__AGAIN(macro arguments)
#define CUCHECK__WITH(macro, ...) CUCHECK__EXPAND(macro(__VA_ARGS__))
#define CUCHECK__EXPAND(...) __VA_ARGS__

// 1 if `x` begins with a parenthesis, and otherwise 0.
#define CUCHECK__OPENS(x) CUCHECK__CALL(CUCHECK__SECOND, (CUCHECK__OPENS_MARK x, 0, ~))
#define CUCHECK__OPENS_MARK(...) ~, 1, ~

// `yes` or `no`, each given in parentheses. An include guard is empty once its header has been
// read.
#define CUCHECK__IF_EMPTY(x, yes, no) \
  CUCHECK__JOIN(CUCHECK__EMPTY_, CUCHECK__OPENS(x), CUCHECK__OPENS(x()))(yes, no)
#define CUCHECK__EMPTY_01(yes, no) CUCHECK__UNWRAP yes
#define CUCHECK__EMPTY_00(yes, no) CUCHECK__UNWRAP no
#define CUCHECK__EMPTY_11(yes, no) CUCHECK__UNWRAP no
#define CUCHECK__UNWRAP(...) __VA_ARGS__

// clang-format off
#define CUCHECK__ARGUMENT_COUNT(...) \
  CUCHECK__AGAIN(CUCHECK__THIRTEENTH(__VA_ARGS__, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, ~))
#define CUCHECK__THIRTEENTH(a, b, c, d, e, f, g, h, i, j, k, l, count, ...) count

// Moves the last argument to the front, so that the expression before it may hold commas.
#define CUCHECK__ROTATE(...) CUCHECK__AGAIN( \
  CUCHECK__JOIN(CUCHECK__ROTATE_, CUCHECK__ARGUMENT_COUNT(__VA_ARGS__), )(__VA_ARGS__))
#define CUCHECK__ROTATE_2(a, z) z, a
#define CUCHECK__ROTATE_3(a, b, z) z, a, b
#define CUCHECK__ROTATE_4(a, b, c, z) z, a, b, c
#define CUCHECK__ROTATE_5(a, b, c, d, z) z, a, b, c, d
#define CUCHECK__ROTATE_6(a, b, c, d, e, z) z, a, b, c, d, e
#define CUCHECK__ROTATE_7(a, b, c, d, e, f, z) z, a, b, c, d, e, f
#define CUCHECK__ROTATE_8(a, b, c, d, e, f, g, z) z, a, b, c, d, e, f, g
#define CUCHECK__ROTATE_9(a, b, c, d, e, f, g, h, z) z, a, b, c, d, e, f, g, h
#define CUCHECK__ROTATE_10(a, b, c, d, e, f, g, h, i, z) z, a, b, c, d, e, f, g, h, i
#define CUCHECK__ROTATE_11(a, b, c, d, e, f, g, h, i, j, z) z, a, b, c, d, e, f, g, h, i, j
#define CUCHECK__ROTATE_12(a, b, c, d, e, f, g, h, i, j, k, z) z, a, b, c, d, e, f, g, h, i, j, k
// clang-format on
