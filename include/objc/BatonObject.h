// A small root class, so that a program needs no Foundation.
#ifndef BATON_OBJC_BATON_OBJECT_H
#define BATON_OBJC_BATON_OBJECT_H
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include "runtime.h"

#ifdef __OBJC__

/// What every object can be asked. The methods of both this and the class mean what NSObject's do.
@protocol BatonObject

#if !__has_feature(objc_arc)
- (instancetype)retain;
- (oneway void)release;
- (instancetype)autorelease;
- (uintptr_t)retainCount;
#endif

- (Class)class;
- (Class)superclass;
- (instancetype)self;
- (BOOL)isProxy;

/// By default an object equals only itself, and its hash comes from its address.
- (BOOL)isEqual:(id)other;
- (uintptr_t)hash;

/// Whether the receiver's class is `cls` or inherits from it.
- (BOOL)isKindOfClass:(Class)cls;
/// Whether the receiver's class is exactly `cls`.
- (BOOL)isMemberOfClass:(Class)cls;
- (BOOL)respondsToSelector:(SEL)selector;
- (BOOL)conformsToProtocol:(Protocol*)protocol;

- (id)performSelector:(SEL)selector;
- (id)performSelector:(SEL)selector withObject:(id)object;
- (id)performSelector:(SEL)selector withObject:(id)first withObject:(id)second;

@end

OBJC_PUBLIC __attribute__((objc_root_class))
@interface BatonObject<BatonObject> {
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
/// The same with -mutableCopyWithZone:.
- (id)mutableCopy;
/// Sent by the last release. Destroys the ivars and frees the object.
- (void)dealloc;

+ (Class)class;
+ (Class)superclass;
/// Whether the receiver is `cls` or inherits from it.
+ (BOOL)isSubclassOfClass:(Class)cls;
+ (BOOL)instancesRespondToSelector:(SEL)selector;
+ (BOOL)conformsToProtocol:(Protocol*)protocol;

/// The code that the message would run, which may be a forwarder.
- (IMP)methodForSelector:(SEL)selector;
+ (IMP)instanceMethodForSelector:(SEL)selector;
/// Aborts, naming the class and the selector.
- (void)doesNotRecognizeSelector:(SEL)selector;

/// Sent when a method is missing, so that a subclass can add it. These return NO.
+ (BOOL)resolveInstanceMethod:(SEL)selector;
+ (BOOL)resolveClassMethod:(SEL)selector;

@end

#endif

#endif
