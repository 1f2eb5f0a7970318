// Throwing objects, and seeing them thrown.
#ifndef __OBJC_EXCEPTION_INCLUDED__
#define __OBJC_EXCEPTION_INCLUDED__
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include "runtime.h"

OBJC_EXTERN_C_BEGIN

typedef void (*objc_uncaught_exception_handler)(id exception);
typedef id (*objc_exception_preprocessor)(id exception);
typedef int (*objc_exception_matcher)(Class catch_type, id exception);

/// What @throw calls. It does not return.
OBJC_PUBLIC void objc_exception_throw(id object);
/// Sets the function that runs, before the abort, if nothing catches. Returns the previous one.
OBJC_PUBLIC objc_uncaught_exception_handler
objc_setUncaughtExceptionHandler(objc_uncaught_exception_handler handler);
/// Sets a function that sees each thrown object and returns the one to throw. Returns the previous.
OBJC_PUBLIC objc_exception_preprocessor
objc_setExceptionPreprocessor(objc_exception_preprocessor preprocessor);
/// Sets the function that says whether a clause for a class takes an object. Returns the previous.
OBJC_PUBLIC objc_exception_matcher objc_setExceptionMatcher(objc_exception_matcher matcher);
/// Throws the exception that is being handled again.
OBJC_PUBLIC void objc_exception_rethrow(void);
#ifndef _MSC_VER
/// What a @catch clause calls first, with the unwinder's exception, and last.
OBJC_PUBLIC id objc_begin_catch(void* exception);
OBJC_PUBLIC void objc_end_catch(void);
#endif
/// Ends the program as an uncaught exception does.
OBJC_PUBLIC __attribute__((noreturn)) void objc_terminate(void);

OBJC_EXTERN_C_END

#endif
