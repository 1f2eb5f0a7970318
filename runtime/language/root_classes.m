// The classes that come with the runtime.
#include <objc/BatonObject.h>
#include <objc/Protocol.h>
#include <objc/objc-arc.h>

#include "platform/class_symbols.h"

// The loader names this, so that a static link brings these classes along.
__attribute__((visibility("hidden"))) const char baton_root_classes = 0;

__attribute__((visibility("hidden"))) void baton_unrecognized_selector(id receiver, SEL selector);

@implementation Object
@end

@implementation Protocol
@end

// The names under which the older ABIs know them.
#define BATON_OLD_NAME(name) \
  OBJC_PUBLIC extern char _OBJC_CLASS_##name __attribute__((alias(BATON_CLASS_SYMBOL_PREFIX #name)))
BATON_OLD_NAME(Object);
BATON_OLD_NAME(Protocol);

@protocol BatonCopying
- (id)copyWithZone:(void*)zone;
- (id)mutableCopyWithZone:(void*)zone;
@end

// The code to call for a message. A proxy may replace `*receiver`.
static inline IMP code_to_send(id* receiver, SEL selector) {
#ifdef OBJC_NO_MESSENGERS
  return objc_msg_lookup2(receiver, selector);
#else
  (void)receiver, (void)selector;
  return objc_msgSend;
#endif
}

static BOOL is_subclass(Class cls, Class ancestor) {
  while (cls && cls != ancestor) cls = class_getSuperclass(cls);
  return cls != Nil;
}

@implementation BatonObject

// Markers: the runtime may count, allocate and initialise without sending the methods below.
- (void)_ARCCompliantRetainRelease {
}
+ (void)_TrivialAllocInit {
}

+ (void)initialize {
}

+ (instancetype)alloc {
  // Spelt out, or the compiler would call objc_allocWithZone().
  void* volatile zone = NULL;
  return [self allocWithZone:zone];
}

+ (instancetype)allocWithZone:(void*)zone {
  (void)zone;
  return class_createInstance(self, 0);
}

+ (instancetype)new {
  return [[self alloc] init];
}

- (instancetype)init {
  return self;
}

- (id)copy {
  return [(id<BatonCopying>)self copyWithZone:NULL];
}

- (id)mutableCopy {
  return [(id<BatonCopying>)self mutableCopyWithZone:NULL];
}

+ (id)copy {
  return self;
}

- (void)dealloc {
  object_dispose(self);
}

- (instancetype)retain {
  return objc_retain_fast_np(self);
}

- (oneway void)release {
  objc_release_fast_np(self);
}

- (instancetype)autorelease {
  return objc_autorelease(self);
}

- (uintptr_t)retainCount {
  return object_getRetainCount_np(self);
}

+ (Class)class {
  return self;
}

- (Class)class {
  return object_getClass(self);
}

+ (Class)superclass {
  return class_getSuperclass(self);
}

- (Class)superclass {
  return class_getSuperclass([self class]);
}

- (instancetype)self {
  return self;
}

- (BOOL)isProxy {
  return NO;
}

- (id)performSelector:(SEL)selector {
  const IMP code = code_to_send(&self, selector);
  return ((id(*)(id, SEL))code)(self, selector);
}

- (id)performSelector:(SEL)selector withObject:(id)object {
  const IMP code = code_to_send(&self, selector);
  return ((id(*)(id, SEL, id))code)(self, selector, object);
}

- (id)performSelector:(SEL)selector withObject:(id)first withObject:(id)second {
  const IMP code = code_to_send(&self, selector);
  return ((id(*)(id, SEL, id, id))code)(self, selector, first, second);
}

- (IMP)methodForSelector:(SEL)selector {
  return objc_msg_lookup(self, selector);
}

+ (IMP)instanceMethodForSelector:(SEL)selector {
  return class_getMethodImplementation(self, selector);
}

- (void)doesNotRecognizeSelector:(SEL)selector {
  baton_unrecognized_selector(self, selector);
}

- (BOOL)isEqual:(id)other {
  return self == other;
}

- (uintptr_t)hash {
  return (uintptr_t)self >> 3;
}

- (BOOL)isKindOfClass:(Class)cls {
  return is_subclass(object_getClass(self), cls);
}

- (BOOL)isMemberOfClass:(Class)cls {
  return object_getClass(self) == cls;
}

+ (BOOL)isSubclassOfClass:(Class)cls {
  return is_subclass(self, cls);
}

- (BOOL)respondsToSelector:(SEL)selector {
  // The isa itself, which counts the object's own methods too.
  const uintptr_t bits = (uintptr_t)self;
  const BOOL is_small = (bits & OBJC_SMALL_OBJECT_MASK) != 0;
  Class cls = is_small ? object_getClass(self) : *(Class*)self;
  if (class_respondsToSelector(cls, selector)) return YES;
  if (!selector) return NO;
  if (class_isMetaClass(cls)) {
    [(Class)self resolveClassMethod:selector];
  } else {
    [object_getClass(self) resolveInstanceMethod:selector];
  }
  return class_respondsToSelector(cls, selector);
}

+ (BOOL)instancesRespondToSelector:(SEL)selector {
  if (class_respondsToSelector(self, selector)) return YES;
  if (selector) [self resolveInstanceMethod:selector];
  return class_respondsToSelector(self, selector);
}

+ (BOOL)resolveInstanceMethod:(SEL)selector {
  (void)selector;
  return NO;
}

+ (BOOL)resolveClassMethod:(SEL)selector {
  (void)selector;
  return NO;
}

- (BOOL)conformsToProtocol:(Protocol*)protocol {
  return class_conformsToProtocol([self class], protocol);
}

+ (BOOL)conformsToProtocol:(Protocol*)protocol {
  return class_conformsToProtocol(self, protocol);
}

@end
