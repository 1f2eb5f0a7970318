// A small root class, so that a program needs no Foundation.
#ifndef BATON_OBJC_BATON_OBJECT_H
#define BATON_OBJC_BATON_OBJECT_H
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include "runtime.h"

#ifdef __OBJC__

/// Its methods mean what those of NSObject mean.
OBJC_PUBLIC __attribute__((objc_root_class))
@interface BatonObject {
  Class isa;
}

/// Sent once to each class before its first message. Does nothing here.
+ (void)initialize;

/// A zeroed instance with a count of one, or nil if memory has run out.
+ (instancetype)alloc;
/// The same. The zone is ignored.
+ (instancetype)allocWithZone:(void*)zone;
/// [[self alloc] init]
+ (instancetype)new;
/// Returns the receiver.
- (instancetype)init;
/// Sends -copyWithZone: with a null zone. A subclass must supply that method.
- (id)copy;
/// Sent by the last release. Destroys the ivars and frees the object.
- (void)dealloc;

#if !__has_feature(objc_arc)
- (instancetype)retain;
- (oneway void)release;
- (instancetype)autorelease;
- (uintptr_t)retainCount;
#endif

+ (Class)class;
- (Class)class;
+ (Class)superclass;
- (Class)superclass;
- (instancetype)self;

/// By default an object equals only itself, and its hash comes from its address.
- (BOOL)isEqual:(id)other;
- (uintptr_t)hash;

/// Whether the receiver's class is `cls` or inherits from it.
- (BOOL)isKindOfClass:(Class)cls;
/// Whether the receiver's class is exactly `cls`.
- (BOOL)isMemberOfClass:(Class)cls;
/// Whether the receiver is `cls` or inherits from it.
+ (BOOL)isSubclassOfClass:(Class)cls;

- (BOOL)respondsToSelector:(SEL)selector;
+ (BOOL)instancesRespondToSelector:(SEL)selector;
- (BOOL)conformsToProtocol:(Protocol*)protocol;
+ (BOOL)conformsToProtocol:(Protocol*)protocol;

/// Sent when a method is missing, so that a subclass can add it. These return NO.
+ (BOOL)resolveInstanceMethod:(SEL)selector;
+ (BOOL)resolveClassMethod:(SEL)selector;

@end

#endif

#endif
