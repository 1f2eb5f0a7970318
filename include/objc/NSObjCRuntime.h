// The integer types of Foundation's interfaces. It may come before or after Foundation's own
// header.
#ifndef BATON_OBJC_NSOBJCRUNTIME_H
#define BATON_OBJC_NSOBJCRUNTIME_H
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include "runtime.h"

#ifndef NSINTEGER_DEFINED
#define NSINTEGER_DEFINED 1
typedef intptr_t NSInteger;
typedef uintptr_t NSUInteger;
#define NSIntegerMax INTPTR_MAX
#define NSIntegerMin INTPTR_MIN
#define NSUIntegerMax UINTPTR_MAX
#endif

#ifndef NS_DESIGNATED_INITIALIZER
#if __has_attribute(objc_designated_initializer)
#define NS_DESIGNATED_INITIALIZER __attribute__((objc_designated_initializer))
#else
#define NS_DESIGNATED_INITIALIZER
#endif
#endif

#endif
