// A class that loads before its superclass and after its subclass.
#include "modules.h"

@implementation Middle
@synthesize partner, count;
+ (void)load {
  note_load("Middle ");
}
+ (int)depth {
  return [super depth] + 1;
}
- (int)weight {
  return [super weight] + 10;
}
- (const char*)name {
  return "middle";
}
@end
