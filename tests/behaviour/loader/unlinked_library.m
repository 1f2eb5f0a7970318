// Linked without the runtime, so the system may initialise it first.
#include <objc/runtime.h>

@protocol Early
@end

@protocol Copyable
- (id)copy;
- (oneway void)release;
@end

int early_loads;

__attribute__((objc_root_class))
@interface EarlyRoot<Early> {
  Class isa;
}
@end

@implementation EarlyRoot
+ (void)load {
  id object = class_createInstance(self, 0);
  const int captured = [object answer];
  int (^block)(void) = [^{
    return captured;
  } copy];
  early_loads += block() * class_conformsToProtocol(self, @protocol(Early));
  [block release];
  object_dispose(object);
}
- (int)answer {
  return 1;
}
@end
