// A class that loads before both of its ancestors.
#include "modules.h"

@compatibility_alias Foliage Leaf;

@implementation Leaf
+ (void)load {
  note_load("Leaf ");
}
+ (int)depth {
  return [super depth] + 1;
}
- (int)weight {
  return [super weight] + 100;
}
@end
