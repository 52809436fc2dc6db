// CUCHECK__RUN runs an expression once, between cucheck__before and cucheck__after. The
// expression's type says which library its status belongs to.
#pragma once
#include "src/base/preprocessor.h"
#include "src/check/check.h"

#define CUCHECK__WRONG_TYPE \
  "cucheck: the expression must return a CUDA library's status, or nothing"
#define CUCHECK__WRONG_ALLOWED "cucheck: the allowed status is another library's"

#define CUCHECK__CALL_AND_ROLE(call) CUCHECK__EXTENSION call, CUCHECK__ROLE_OF(call)

#ifdef __cplusplus
// `(expression, cucheck__nothing())` has the expression's type, or this one if that is void.
struct cucheck__nothing {
  explicit operator int() const { return 0; }
  template <class T> friend T operator,(T value, cucheck__nothing) { return value; }
};

// What CUCHECK_LAUNCH yields. It may stand inside SYNC_CHECK, but has already stopped if it failed.
struct cucheck__launched : cucheck__nothing {};

// A status type is known by its success value, so its header need not come first.
template <class T, class = void> struct cucheck__library_trait {
  static_assert(sizeof(T) == 0, CUCHECK__WRONG_TYPE);
};
#define CUCHECK__LIBRARY_TRAIT(ID, key, title, type, success, guard) \
  template <class T> struct cucheck__library_trait<T, decltype(void(T::success))> { \
    static const int library = CUCHECK_##ID; \
  };
CUCHECK__LIBRARIES(CUCHECK__LIBRARY_TRAIT)
template <> struct cucheck__library_trait<cucheck__nothing> {
  static const int library = CUCHECK__VOID;
};

template <cucheck__mode, class T> CUCHECK__INLINE int cucheck__library_of(T *) {
  return cucheck__library_trait<T>::library;
}
template <cucheck__mode mode> CUCHECK__INLINE int cucheck__library_of(cucheck__launched *) {
  static_assert(mode == CUCHECK__STOPS,
                "cucheck: CUCHECK_LAUNCH stops on failure; use CUCHECK_WARN_LAUNCH");
  return CUCHECK_CUDA;
}

template <class T, class Status> CUCHECK__INLINE int cucheck__allowed(T *, Status status) {
  constexpr int library = cucheck__library_trait<T>::library;
  static_assert(library == CUCHECK__VOID || library == cucheck__library_trait<Status>::library,
                CUCHECK__WRONG_ALLOWED);
  return static_cast<int>(status);
}

template <class T> CUCHECK__INLINE T *cucheck__pointer_to(T) { return nullptr; }
template <class T> CUCHECK__INLINE T cucheck__as(T *, int status) { return static_cast<T>(status); }

// Braces are evaluated from left to right, unlike arguments.
struct cucheck__steps {
  cucheck__check check;
  int status;
};
CUCHECK__INLINE int cucheck__after(const cucheck__steps &steps) {
  return cucheck__after(steps.check, steps.status);
}

// A branch that is never taken gives the type, where decltype would refuse a lambda.
#define CUCHECK__TYPE_OF(...) \
  (true ? nullptr : cucheck__pointer_to(((__VA_ARGS__), cucheck__nothing())))
#define CUCHECK__RUN(mode, check, ...) \
  cucheck__after( \
      {cucheck__before(check, mode, cucheck__library_of<mode>(CUCHECK__TYPE_OF(__VA_ARGS__)), \
                       CUCHECK__LEGACY_STATUS, CUCHECK__CALL_AND_ROLE(#__VA_ARGS__)), \
       static_cast<int>(((__VA_ARGS__), cucheck__nothing()))})
#define CUCHECK__AS_TYPE_OF(example, status) cucheck__as(CUCHECK__TYPE_OF(example), status)
#define CUCHECK__ALLOWED(status, ...) cucheck__allowed(CUCHECK__TYPE_OF(__VA_ARGS__), status)

#else
// Every status type is compatible with unsigned. A second such type makes a plain unsigned
// ambiguous, and so an error. A library's type is named only once its header has been included.
typedef enum { CUCHECK__DECOY } cucheck__decoy;
#define CUCHECK__ASSOCIATION(ID, key, title, type, success, guard) \
  CUCHECK__IF_EMPTY(guard, (type * : CUCHECK_##ID, ), ())
// clang-format off
#define CUCHECK__LIBRARY_OF(...) (int)_Generic((__typeof__((void)0, (__VA_ARGS__)) *)0, \
  CUCHECK__LIBRARIES(CUCHECK__ASSOCIATION) void *: CUCHECK__VOID, cucheck__decoy *: -1, default: -1)
// clang-format on

#define CUCHECK__RUN(mode, check, ...) \
  __extension__({ \
    enum { cucheck__library_id = CUCHECK__LIBRARY_OF(__VA_ARGS__) }; \
    _Static_assert(cucheck__library_id >= 0, CUCHECK__WRONG_TYPE); \
    cucheck__check cucheck__running = \
        cucheck__before(check, mode, cucheck__library_id, CUCHECK__LEGACY_STATUS, \
                        CUCHECK__CALL_AND_ROLE(#__VA_ARGS__)); \
    cucheck__after(cucheck__running, \
                   (int)__builtin_choose_expr((int)cucheck__library_id == CUCHECK__VOID, \
                                              ((void)(__VA_ARGS__), 0), (__VA_ARGS__))); \
  })
#define CUCHECK__AS_TYPE_OF(example, status) status

// In C an enumerator is a plain int, so only a variable or a cast can be told to be foreign.
#define CUCHECK__ALLOWED(status, ...) \
  __extension__({ \
    enum { cucheck__ours = CUCHECK__LIBRARY_OF(__VA_ARGS__) }; \
    enum { cucheck__theirs = CUCHECK__LIBRARY_OF(status) }; \
    _Static_assert(cucheck__theirs < 0 || (int)cucheck__ours == CUCHECK__VOID || \
                       (int)cucheck__ours == cucheck__theirs, \
                   CUCHECK__WRONG_ALLOWED); \
    (int)(status); \
  })
#endif

// Weak where that is possible, so that including cublas.h does not force a link to it.
#ifdef __ELF__
static void cucheck__cublas_get_error(void) __attribute__((weakref("cublasGetError"), unused));
#else
#define cucheck__cublas_get_error ((cucheck__function)cublasGetError)
#endif
#define CUCHECK__LEGACY_STATUS \
  CUCHECK__IF_EMPTY(CUBLAS_H_, (cucheck__cublas_get_error), (CUCHECK__NONE))

// The checks that take more than an expression.

#define CUCHECK__STOP(check, ...) \
  CUCHECK__CAST(void, CUCHECK__RUN(CUCHECK__STOPS, check, __VA_ARGS__))

#define CUCHECK__SYNC(site, ...) \
  CUCHECK__IF_EMPTY(CUCHECK__CALL(CUCHECK__FIRST, (__VA_ARGS__, ~)), (CUCHECK__CHECKPOINT), \
                    (CUCHECK__SYNC_DEVICE)) \
  (site, __VA_ARGS__)
#define CUCHECK__CHECKPOINT(site, ...) cucheck__checkpoint(site)
#define CUCHECK__SYNC_DEVICE(site, ...) \
  CUCHECK__STOP(cucheck__waiting(site, CUCHECK__DEVICE, CUCHECK__NONE), __VA_ARGS__)
#define CUCHECK__SYNC_STREAM(site, stream, ...) \
  CUCHECK__STOP(cucheck__waiting(site, CUCHECK__STREAM, cucheck__explicit_stream(stream)), \
                __VA_ARGS__)

#define CUCHECK__AT(site, file, line, ...) \
  CUCHECK__STOP(cucheck__forwarded(site, file, line), __VA_ARGS__)

#define CUCHECK__ALLOW(site, status, ...) \
  CUCHECK__AS_TYPE_OF(status, \
                      CUCHECK__RUN(CUCHECK__ALLOWS, \
                                   cucheck__allowing(site, CUCHECK__ALLOWED(status, __VA_ARGS__)), \
                                   __VA_ARGS__))
