// Selectors, methods, and blocks used as methods. Part of <objc/runtime.h>.
#ifndef BATON_OBJC_RUNTIME_METHODS_H
#define BATON_OBJC_RUNTIME_METHODS_H
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include "runtime-types.h"

OBJC_EXTERN_C_BEGIN

/// The untyped selector with this name. The name is copied.
OBJC_PUBLIC SEL sel_registerName(const char* name);
/// The same as sel_registerName().
OBJC_PUBLIC SEL sel_getUid(const char* name);
/// The selector with this name and method encoding. Both are copied.
OBJC_PUBLIC SEL sel_registerTypedName_np(const char* name, const char* types) OBJC_NONPORTABLE;
/// The selector's name; "<null selector>" for null.
OBJC_PUBLIC const char* sel_getName(SEL selector);
/// The selector's method encoding; null if it is untyped.
OBJC_PUBLIC const char* sel_getType_np(SEL selector) OBJC_NONPORTABLE;
/// Whether the names match, and the types too if both have them. So this is not transitive.
OBJC_PUBLIC BOOL sel_isEqual(SEL first, SEL second);
/// Whether the pointer is a selector. It is not read otherwise.
OBJC_PUBLIC BOOL sel_isMapped(SEL selector);
/// Stores up to `count` of the encodings registered for a name, and returns how many there are.
OBJC_PUBLIC unsigned sel_copyTypes_np(const char* name, const char** types,
                                      unsigned count) OBJC_NONPORTABLE;
/// Stores up to `count` of the typed selectors with a name, and returns how many there are.
OBJC_PUBLIC unsigned sel_copyTypedSelectors_np(const char* name, SEL* const selectors,
                                               unsigned count) OBJC_NONPORTABLE;

// The next five give +resolveInstanceMethod: or +resolveClassMethod: its turn if the method is
// missing, unless that has refused since any class's methods last changed.

/// The method, own or inherited, with which instances of `cls` answer `selector`.
OBJC_PUBLIC Method class_getInstanceMethod(Class cls, SEL selector);
/// The method, own or inherited, with which `cls` itself answers `selector`.
OBJC_PUBLIC Method class_getClassMethod(Class cls, SEL selector);
/// Whether instances have a method for `selector`. Forwarding does not count.
OBJC_PUBLIC BOOL class_respondsToSelector(Class cls, SEL selector);
/// The code that sending `selector` to an instance would run, which may be a forwarder.
OBJC_PUBLIC IMP class_getMethodImplementation(Class cls, SEL selector);
/// The same, for a method that returns a structure in memory.
OBJC_PUBLIC IMP class_getMethodImplementation_stret(Class cls, SEL selector);
/// Makes the runtime forget every resolver's refusals.
OBJC_PUBLIC void _objc_flush_caches(Class cls);
/// Sets the code that runs every forwarded message, in place of the hooks and so of Foundation. The
/// second is for results that come back through a hidden pointer. Null brings the hooks back.
OBJC_PUBLIC void objc_setForwardHandler(void* handler, void* stret_handler);

/// The methods of `cls` and its categories, without inherited ones.
OBJC_PUBLIC Method* class_copyMethodList(Class cls, unsigned int* outCount);
/// Adds a method, which may override an inherited one. Fails if `cls` has its own already.
OBJC_PUBLIC BOOL class_addMethod(Class cls, SEL name, IMP imp, const char* types);
/// Changes the class's own method and returns its old code, or adds one and returns null.
OBJC_PUBLIC IMP class_replaceMethod(Class cls, SEL name, IMP imp, const char* types);

/// The method's selector.
OBJC_PUBLIC SEL method_getName(Method method);
/// The method's code.
OBJC_PUBLIC IMP method_getImplementation(Method method);
/// Changes the code for every class that has or inherits the method, and returns the old code.
OBJC_PUBLIC IMP method_setImplementation(Method method, IMP imp);
/// Swaps the code of two methods.
OBJC_PUBLIC void method_exchangeImplementations(Method first, Method second);
/// The method's selector and types, in memory that the runtime owns.
OBJC_PUBLIC struct objc_method_description* method_getDescription(Method method);

/// The encodings of the result and of each argument, each followed by a frame offset.
OBJC_PUBLIC const char* method_getTypeEncoding(Method method);
/// How many arguments the method takes, counting `self` and `_cmd`.
OBJC_PUBLIC unsigned method_getNumberOfArguments(Method method);
/// The encoding of the result.
OBJC_PUBLIC char* method_copyReturnType(Method method);
/// The encoding of an argument (`self` is 0); null if there is no such argument.
OBJC_PUBLIC char* method_copyArgumentType(Method method, unsigned int index);
/// Writes the encoding of the result as strncpy() would: padded with zeros, or cut unterminated.
OBJC_PUBLIC void method_getReturnType(Method method, char* dst, size_t dst_len);
/// Writes the encoding of an argument likewise; only zeros if there is no such argument.
OBJC_PUBLIC void method_getArgumentType(Method method, unsigned int index, char* dst,
                                        size_t dst_len);

/// Code that calls a copy of `block` with the receiver and the arguments, but no selector.
/// Without __GNUSTEP_MSGSEND__ there can be 512 at a time, and the block may take up to six
/// arguments and pass only pointers and integers; any other block aborts with a message.
OBJC_PUBLIC IMP imp_implementationWithBlock(id block);
/// The block behind an IMP from imp_implementationWithBlock(); nil for any other.
OBJC_PUBLIC id imp_getBlock(IMP imp);
/// Frees such an IMP and releases its block. Returns NO for any other.
OBJC_PUBLIC BOOL imp_removeBlock(IMP imp);
/// The method encoding for an IMP made from `block`; null unless its first parameter is an object.
OBJC_PUBLIC char* block_copyIMPTypeEncoding_np(id block);

OBJC_EXTERN_C_END

#endif
