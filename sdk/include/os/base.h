// The OS_ names of attributes. libdispatch has the others.
#ifndef BATON_OS_BASE_H
#define BATON_OS_BASE_H
#pragma clang system_header

#include <AvailabilityMacros.h>
#include <TargetConditionals.h>
#include <os/generic_unix_base.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define OS_INLINE static __inline__
#define OS_ALWAYS_INLINE __attribute__((__always_inline__))
#define OS_NOINLINE __attribute__((__noinline__))
#define OS_NORETURN __attribute__((__noreturn__))
#define OS_COLD __attribute__((__cold__))
#define OS_CONST __attribute__((__const__))
#define OS_PURE __attribute__((__pure__))
#define OS_USED __attribute__((__used__))
#define OS_WEAK __attribute__((__weak__))
#define OS_OVERLOADABLE __attribute__((__overloadable__))
#define OS_NONNULL_ALL __attribute__((__nonnull__))
#define OS_FORMAT_PRINTF(string, first) __printflike(string, first)
#define OS_NOESCAPE __attribute__((__noescape__))
#define OS_NOT_TAIL_CALLED __attribute__((__not_tail_called__))
#define OS_FALLTHROUGH __attribute__((__fallthrough__))

#endif
