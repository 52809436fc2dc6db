// The preprocessor's plumbing. CUCHECK_AGAIN makes MSVC's old preprocessor split __VA_ARGS__ as
// others do.
#pragma once

#define CUCHECK_AGAIN(...) __VA_ARGS__
#define CUCHECK_CALL(macro, arguments) CUCHECK_AGAIN(macro arguments)
#define CUCHECK_QUOTE(...) CUCHECK_QUOTE_(__VA_ARGS__)
#define CUCHECK_QUOTE_(...) #__VA_ARGS__
#define CUCHECK_JOIN(a, b, c) CUCHECK_JOIN_(a, b, c)
#define CUCHECK_JOIN_(a, b, c) a##b##c
#define CUCHECK_FIRST(first, ...) first
#define CUCHECK_SECOND(first, second, ...) second

// 1 if `x` begins with a parenthesis, else 0.
#define CUCHECK_OPENS(x) CUCHECK_CALL(CUCHECK_SECOND, (CUCHECK_OPENS_MARK x, 0, ~))
#define CUCHECK_OPENS_MARK(...) ~, 1, ~

// `yes` or `no`, each given in parentheses. An include guard is empty once its header has been
// included.
#define CUCHECK_IF_EMPTY(x, yes, no) \
  CUCHECK_JOIN(CUCHECK_EMPTY_, CUCHECK_OPENS(x), CUCHECK_OPENS(x()))(yes, no)
#define CUCHECK_EMPTY_01(yes, no) CUCHECK_UNWRAP yes
#define CUCHECK_EMPTY_00(yes, no) CUCHECK_UNWRAP no
#define CUCHECK_EMPTY_11(yes, no) CUCHECK_UNWRAP no
#define CUCHECK_UNWRAP(...) __VA_ARGS__

// Moves the last argument to the front, so that the expression before it may hold commas.
// clang-format off
#define CUCHECK_ARGUMENT_COUNT(...) CUCHECK_AGAIN(CUCHECK_THIRTEENTH(__VA_ARGS__, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, ~))
#define CUCHECK_THIRTEENTH(a, b, c, d, e, f, g, h, i, j, k, l, count, ...) count
#define CUCHECK_ROTATE(...) CUCHECK_AGAIN(CUCHECK_JOIN(CUCHECK_ROTATE_, CUCHECK_ARGUMENT_COUNT(__VA_ARGS__), )(__VA_ARGS__))
#define CUCHECK_ROTATE_2(a, z) z, a
#define CUCHECK_ROTATE_3(a, b, z) z, a, b
#define CUCHECK_ROTATE_4(a, b, c, z) z, a, b, c
#define CUCHECK_ROTATE_5(a, b, c, d, z) z, a, b, c, d
#define CUCHECK_ROTATE_6(a, b, c, d, e, z) z, a, b, c, d, e
#define CUCHECK_ROTATE_7(a, b, c, d, e, f, z) z, a, b, c, d, e, f
#define CUCHECK_ROTATE_8(a, b, c, d, e, f, g, z) z, a, b, c, d, e, f, g
#define CUCHECK_ROTATE_9(a, b, c, d, e, f, g, h, z) z, a, b, c, d, e, f, g, h
#define CUCHECK_ROTATE_10(a, b, c, d, e, f, g, h, i, z) z, a, b, c, d, e, f, g, h, i
#define CUCHECK_ROTATE_11(a, b, c, d, e, f, g, h, i, j, z) z, a, b, c, d, e, f, g, h, i, j
#define CUCHECK_ROTATE_12(a, b, c, d, e, f, g, h, i, j, k, z) z, a, b, c, d, e, f, g, h, i, j, k
// clang-format on
