// Runs an expression once between cucheck_before and cucheck_after, and finds its library from its
// type.
#pragma once
#include "check.h"
#include "preprocessor.h"

#define CUCHECK_WRONG_TYPE "cucheck: the expression must return a CUDA library's status, or nothing"

#ifdef __cplusplus
namespace cucheck_detail {
// `(expression, nothing())` has the expression's type, or this one if that is void.
struct nothing {
  explicit operator int() const { return 0; }
};
template <class T> CUCHECK_INLINE T operator,(T value, nothing) { return value; }

// What CUCHECK_LAUNCH yields: it may stand inside SYNC_CHECK, but has already stopped if it failed.
struct launched : nothing {};

// A status type is known by its success value, so its header need not come first.
template <class T, class = void> struct library {
  static_assert(sizeof(T) == 0, CUCHECK_WRONG_TYPE);
};
#define CUCHECK_LIBRARY_TRAIT(number, key, title, type, success, ...) \
  template <class T> struct library<T, decltype(void(T::success))> { \
    static const int id = number; \
  };
CUCHECK_LIBRARIES(CUCHECK_LIBRARY_TRAIT)
template <> struct library<nothing> { static const int id = CUCHECK_VOID; };

template <cucheck_mode, class T> CUCHECK_INLINE int library_of(T *) { return library<T>::id; }
template <cucheck_mode mode> CUCHECK_INLINE int library_of(launched *) {
  static_assert(mode == CUCHECK_STOPS,
                "cucheck: CUCHECK_LAUNCH stops on failure; use CUCHECK_WARN_LAUNCH");
  return CUCHECK_CUDA;
}
template <class T> CUCHECK_INLINE T *type_of(T) { return nullptr; }
template <class T> CUCHECK_INLINE T as(T *, int status) { return static_cast<T>(status); }
template <class T, class Status> CUCHECK_INLINE int allowed(T *, Status status) {
  static_assert(library<T>::id == CUCHECK_VOID || library<T>::id == library<Status>::id,
                "cucheck: the allowed status is another library's");
  return static_cast<int>(status);
}

// Braces are evaluated from left to right, unlike arguments.
struct steps {
  cucheck_check check;
  int status;
};
CUCHECK_INLINE int finish(const steps &done) { return cucheck_after(done.check, done.status); }
} // namespace cucheck_detail

// A branch that is never taken gives the type, where decltype would refuse a lambda.
#define CUCHECK_TYPE_OF(...) \
  (true ? nullptr : ::cucheck_detail::type_of(((__VA_ARGS__), ::cucheck_detail::nothing())))
#define CUCHECK_RUN(site, mode, options, ...) \
  ::cucheck_detail::finish( \
      {cucheck_before(site, ::cucheck_detail::library_of<mode>(CUCHECK_TYPE_OF(__VA_ARGS__)), \
                      CUCHECK_LEGACY_STATUS, mode, CUCHECK_UNWRAP options), \
       static_cast<int>(((__VA_ARGS__), ::cucheck_detail::nothing()))})
#define CUCHECK_AS_TYPE_OF(example, status) ::cucheck_detail::as(CUCHECK_TYPE_OF(example), status)
#define CUCHECK_ALLOWED(status, ...) ::cucheck_detail::allowed(CUCHECK_TYPE_OF(__VA_ARGS__), status)
#define CUCHECK_CAST(type, value) static_cast<type>(value)
#define CUCHECK_ADDRESS(function) reinterpret_cast<const void *>(function)
#define CUCHECK_NONE nullptr

#else
// Every status type is compatible with unsigned. A second such type makes a plain unsigned
// ambiguous, and so an error.
typedef enum { CUCHECK_DECOY } cucheck_decoy;
#define CUCHECK_ASSOCIATION(id, key, title, type, success, guard, rows) \
  CUCHECK_IF_EMPTY(guard, (type * : id, ), ())
#define CUCHECK_LIBRARY_OF(...) \
  _Generic((__typeof__((void)0, (__VA_ARGS__)) *)0, CUCHECK_LIBRARIES(CUCHECK_ASSOCIATION) void * : CUCHECK_VOID, \
           cucheck_decoy * : -1, default : -1)
#define CUCHECK_RUN(site, mode, options, ...) \
  __extension__({ \
    enum { cucheck_library_ = CUCHECK_LIBRARY_OF(__VA_ARGS__) }; \
    _Static_assert(cucheck_library_ >= 0, CUCHECK_WRONG_TYPE); \
    cucheck_check cucheck_check_ = cucheck_before(site, cucheck_library_, CUCHECK_LEGACY_STATUS, \
                                                  mode, CUCHECK_UNWRAP options); \
    cucheck_after(cucheck_check_, \
                  (int)__builtin_choose_expr((int)cucheck_library_ == CUCHECK_VOID, \
                                             ((void)(__VA_ARGS__), 0), (__VA_ARGS__))); \
  })
#define CUCHECK_AS_TYPE_OF(example, status) status
#define CUCHECK_ALLOWED(status, ...) (int)(status)
#define CUCHECK_CAST(type, value) ((type)(value))
#define CUCHECK_ADDRESS(function) (__extension__(const void *)(function))
#define CUCHECK_NONE NULL
#endif

// Weak where that is possible, so that including cublas.h does not force a link to it.
#ifdef __ELF__
static void cucheck_cublas_get_error(void) __attribute__((weakref("cublasGetError"), unused));
#else
#define cucheck_cublas_get_error ((cucheck_function)cublasGetError)
#endif
#define CUCHECK_LEGACY_STATUS \
  CUCHECK_IF_EMPTY(CUBLAS_H_, (cucheck_cublas_get_error), (CUCHECK_NONE))
