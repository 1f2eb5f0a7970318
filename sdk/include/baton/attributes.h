// The short names of attributes that Darwin's <sys/cdefs.h> and Apple's compiler supply.
#ifndef BATON_ATTRIBUTES_H
#define BATON_ATTRIBUTES_H
#pragma clang system_header

// With -fmodules the first three are modules, which would bring glibc's __nonnull back if they came
// later.
#include <inttypes.h>
#include <limits.h>
#include <stdint.h>
#include <sys/cdefs.h>

#define __unused __attribute__((__unused__))
#define __used __attribute__((__used__))
#define __dead2 __attribute__((__noreturn__))
#define __pure2 __attribute__((__const__))
#define __cold __attribute__((__cold__))
#define __deprecated __attribute__((__deprecated__))
#define __deprecated_msg(message) __attribute__((__deprecated__(message)))
#define __deprecated_enum_msg(message) __deprecated_msg(message)
#define __unavailable __attribute__((__unavailable__))
#define __result_use_check __attribute__((__warn_unused_result__))
#define __not_tail_called __attribute__((__not_tail_called__))
#define __printflike(string, first) __attribute__((__format__(__printf__, string, first)))
#define __scanflike(string, first) __attribute__((__format__(__scanf__, string, first)))
#define __header_inline static __inline__
#define __header_always_inline static __inline__ __attribute__((__always_inline__))

#define __nullable _Nullable
#define __null_unspecified _Null_unspecified

// Apple's code has `id __nonnull object` and `id __nonnull (^block)(void)`, and glibc's headers
// have `__nonnull ((1, 2))` after a function. Only glibc's use starts with two parentheses.
#undef __nonnull
#define __nonnull _Nonnull
#define _Nonnull(...) BATON_SECOND(BATON_IF_PARENTHESES __VA_ARGS__, BATON_QUALIFIER, )(__VA_ARGS__)
#define BATON_IF_PARENTHESES(...) , BATON_NONNULL_ARGUMENTS
#define BATON_NONNULL_ARGUMENTS(positions) __attribute__((__nonnull__ positions))
#define BATON_QUALIFIER(...) _Nonnull(__VA_ARGS__)
#define BATON_SECOND(...) BATON_SECOND_OF(__VA_ARGS__)
#define BATON_SECOND_OF(first, second, ...) second

#endif
