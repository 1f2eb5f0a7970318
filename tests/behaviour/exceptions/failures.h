// Things to throw and frames to throw them through. They are in a shared library of their own.
#pragma once

#include <objc/BatonObject.h>
#include <objc/runtime.h>

#if !defined(_WIN32)
#define FAILURES_API
#elif defined(BUILDING_FAILURES)
#define FAILURES_API __attribute__((dllexport))
#else
#define FAILURES_API __attribute__((dllimport))
#endif

FAILURES_API
@interface Failure : BatonObject
@end

FAILURES_API
@interface DiskFailure : Failure
@end

FAILURES_API
@interface Unrelated : BatonObject
@end

OBJC_EXTERN_C_BEGIN

FAILURES_API int live_failures(void);
FAILURES_API __attribute__((ns_returns_retained)) id new_disk_failure(void);
FAILURES_API void throw_object(id object);
// Throws a DiskFailure that only the current pool owns.
FAILURES_API void throw_disk_failure(void);

// Each of these calls `body` from an Objective-C frame, not an Objective-C++ one.
FAILURES_API void call_with_finally(void (*body)(void), int* finally_count);
FAILURES_API void call_and_rethrow_anything(void (*body)(void));
FAILURES_API BOOL call_and_swallow_anything(void (*body)(void));
// Returns the class of the Failure that `body` threw.
FAILURES_API Class call_and_catch_failure(void (*body)(void));

OBJC_EXTERN_C_END
