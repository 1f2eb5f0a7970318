// Sending messages.
//
// Cast a messenger to the method's real type before calling it. A message to nil returns zero. A
// selector that the receiver lacks goes to +resolveInstanceMethod: or +resolveClassMethod:, then to
// the forwarding hooks of <objc/hooks.h>; if nothing takes it, the program aborts with a message.
#ifndef _OBJC_MESSAGE_H_
#define _OBJC_MESSAGE_H_
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include "runtime-types.h"

OBJC_EXTERN_C_BEGIN

// Defined where the runtime has messengers. Elsewhere objc_msgSend(), its variants and
// method_invoke() abort with a message: call the result of a lookup function instead.
#if !defined(__GNUSTEP_MSGSEND__) && !defined(OBJC_NO_MESSENGERS) &&                         \
    (defined(__x86_64__) || defined(__i386__) || defined(__aarch64__) || defined(__arm__) || \
     defined(_M_X64) || defined(_M_IX86) || (defined(__riscv) && __riscv_xlen == 64))
#define __GNUSTEP_MSGSEND__
#endif

/// Sends a message whose result comes back in registers.
OBJC_PUBLIC id objc_msgSend(id self, SEL _cmd, ...);
/// Sends a message whose result comes back through a hidden pointer.
#ifdef __cplusplus
OBJC_PUBLIC id objc_msgSend_stret(id self, SEL _cmd, ...);
#else
OBJC_PUBLIC void objc_msgSend_stret(id self, SEL _cmd, ...);
#endif
/// Sends a message whose result is a floating-point number.
OBJC_PUBLIC long double objc_msgSend_fpret(id self, SEL _cmd, ...);
/// Sends a message whose result is a `_Complex long double`.
OBJC_PUBLIC _Complex long double objc_msgSend_fp2ret(id self, SEL _cmd, ...);

/// Forwards the message, as if the receiver lacked the method. It may be a method's code. Without
/// __GNUSTEP_MSGSEND__ it can only be that, and a call aborts with a message.
OBJC_PUBLIC id _objc_msgForward(id self, SEL _cmd, ...);
/// The same, for a result that comes back through a hidden pointer.
OBJC_PUBLIC void _objc_msgForward_stret(id self, SEL _cmd, ...);

/// Sends a message to `super->receiver`, searching from the class that `super` names.
OBJC_PUBLIC id objc_msgSendSuper(struct objc_super* super, SEL _cmd, ...);
/// The same, for a result that comes back through a hidden pointer.
OBJC_PUBLIC void objc_msgSendSuper_stret(struct objc_super* super, SEL _cmd, ...);

/// Calls `method` on `receiver` without a lookup.
OBJC_PUBLIC id method_invoke(id receiver, Method method, ...);
/// The same, for a result that comes back through a hidden pointer.
OBJC_PUBLIC void method_invoke_stret(id receiver, Method method, ...);

/// The code to call for a message, after +initialize and forwarding have had their turn.
OBJC_PUBLIC IMP objc_msg_lookup(id receiver, SEL selector) OBJC_NONPORTABLE;
/// The same, but a proxy may replace `*receiver`.
OBJC_PUBLIC IMP objc_msg_lookup2(id* receiver, SEL selector) OBJC_NONPORTABLE;
/// The code to call for a message to `super`.
OBJC_PUBLIC IMP objc_msg_lookup_super(struct objc_super* super, SEL selector) OBJC_NONPORTABLE;

/// [cls new]
OBJC_PUBLIC OBJC_RETURNS_RETAINED id objc_opt_new(Class cls);
/// [object self]
OBJC_PUBLIC id objc_opt_self(id object);
/// [object class]
OBJC_PUBLIC Class objc_opt_class(id object);
/// [object isKindOfClass:cls]
OBJC_PUBLIC BOOL objc_opt_isKindOfClass(id object, Class cls);
/// [object respondsToSelector:selector]
OBJC_PUBLIC BOOL objc_opt_respondsToSelector(id object, SEL selector);

OBJC_EXTERN_C_END

#endif
