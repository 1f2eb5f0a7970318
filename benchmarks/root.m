// The root class, compiled without ARC so that it can define the counting methods.
#include "root.h"

#include <objc/objc-arc.h>

@implementation BenchObject

// The two markers let the runtime count and allocate without sending the messages below.
- (void)_ARCCompliantRetainRelease {
}

+ (void)_TrivialAllocInit {
}

+ (instancetype)allocWithZone:(void*)zone {
  (void)zone;
  return class_createInstance(self, 0);
}

+ (instancetype)alloc {
  return class_createInstance(self, 0);
}

- (instancetype)init {
  return self;
}

- (instancetype)retain {
  return objc_retain_fast_np(self);
}

- (void)release {
  objc_release_fast_np(self);
}

- (instancetype)autorelease {
  return objc_autorelease(self);
}

- (void)dealloc {
  object_dispose(self);
}

- (void)doNothing {
}

@end
