// The benchmark's own root class, which takes the same runtime fast paths as NSObject.
#pragma once

#include <objc/runtime.h>

__attribute__((objc_root_class))
@interface BenchObject {
  Class isa;
}
+ (instancetype)alloc;
- (instancetype)init;
- (void)dealloc;
- (void)doNothing;
@end
