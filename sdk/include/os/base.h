// The OS_ names of attributes. libdispatch has most of them.
#ifndef BATON_OS_BASE_H
#define BATON_OS_BASE_H
#pragma clang system_header

#include <AvailabilityMacros.h>
#include <TargetConditionals.h>
#include <os/generic_unix_base.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef OS_NOESCAPE
#define OS_NOESCAPE __attribute__((__noescape__))
#endif
#ifndef OS_NOT_TAIL_CALLED
#define OS_NOT_TAIL_CALLED __attribute__((__not_tail_called__))
#endif
#ifndef OS_FALLTHROUGH
#define OS_FALLTHROUGH __attribute__((__fallthrough__))
#endif

#endif
