// Function pointers that a Foundation assigns, before it starts threads, to extend the runtime.
#ifndef BATON_OBJC_HOOKS_H
#define BATON_OBJC_HOOKS_H
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include "runtime.h"

OBJC_EXTERN_C_BEGIN

#ifndef OBJC_HOOK
#define OBJC_HOOK OBJC_PUBLIC extern
#endif

struct objc_category;

/// Asked by objc_getClass() for a name that is not registered. May load or make the class.
OBJC_HOOK Class (*_objc_lookup_class)(const char* name);
/// Told of each class (with a null category) and each category as it is loaded.
OBJC_HOOK void (*_objc_load_callback)(Class cls, struct objc_category* category);

/// Asked first when a receiver lacks a method. Returns another receiver to try, or nil.
OBJC_PUBLIC extern id (*objc_proxy_lookup)(id receiver, SEL selector);
/// Asked next. Returns the code to run for this one message, or null. A message that neither hook
/// takes aborts the program, naming the class and the selector.
OBJC_PUBLIC extern IMP (*__objc_msg_forward2)(id receiver, SEL selector);
/// Never called. It exists so that code which assigns it links.
OBJC_PUBLIC extern struct objc_slot* (*__objc_msg_forward3)(id receiver,
                                                            SEL selector)OBJC_DEPRECATED;

/// Asked when a message's types differ from those of the method `found`. Returns the code to run.
OBJC_PUBLIC extern IMP (*_objc_selector_type_mismatch2)(Class cls, SEL selector,
                                                        struct objc_slot2* found);
/// The older form, asked only while the newer one is not set.
OBJC_PUBLIC extern struct objc_slot* (*_objc_selector_type_mismatch)(
    Class cls, SEL selector, struct objc_slot* found)OBJC_DEPRECATED;

/// Told of an exception that nothing catches, except on MSVC targets. Prefer
/// objc_setUncaughtExceptionHandler().
OBJC_HOOK void (*_objc_unexpected_exception)(id exception);
/// Names the class that wraps another language's exception for @catch, or Nil. That class is sent
/// +exceptionWithForeignException: with the `struct _Unwind_Exception*`.
OBJC_HOOK Class (*_objc_class_for_boxing_foreign_exception)(int64_t exceptionClass);

/// Asked when a weak reference to an object that counts for itself is read. Returns the object,
/// or nil if it is being deallocated.
OBJC_HOOK id (*_objc_weak_load)(id object);

/// The type of a hook that traces messages.
typedef IMP (*objc_tracing_hook)(id receiver, SEL selector, IMP imp, int isReturn, void* result);
/// Tracing is not supported, as in a default build of libobjc2: this returns ENOTSUP.
OBJC_PUBLIC int objc_registerTracingHook(SEL selector, objc_tracing_hook hook);

OBJC_EXTERN_C_END

#endif
