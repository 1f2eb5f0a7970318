// The methods of the sweep's ordinary classes.
#include "specimens.h"

#include <objc/objc-arc.h>

_Thread_local size_t specimens_freed;

@implementation Specimen

+ (instancetype)new {
  return class_createInstance(self, 0);
}

+ (Class)class {
  return self;
}

+ (id)itself {
  return self;
}

- (Class)class {
  return object_getClass(self);
}

- (id)self {
  return self;
}

- (id)itself {
  return self;
}

// As an immutable object's is.
- (id)copy {
  return objc_retain(self);
}

- (BOOL)isKindOfClass:(Class)cls {
  Class ancestor = object_getClass(self);
  while (ancestor && ancestor != cls) ancestor = class_getSuperclass(ancestor);
  return ancestor != Nil;
}

- (BOOL)respondsToSelector:(SEL)selector {
  return class_respondsToSelector(object_getClass(self), selector);
}

- (Frame)unitFrame {
  return (Frame){0, 0, 1, 1};
}

- (long double)one {
  return 1;
}

- (void)dealloc {
  ++specimens_freed;
  [super dealloc];
}

@end

@implementation SelfCounted

- (instancetype)retain {
  ++retains;
  return self;
}

- (void)release {
  ++releases;
}

- (instancetype)autorelease {
  ++autoreleases;
  return self;
}

@end
