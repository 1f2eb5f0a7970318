// Opened by a +load, and extends a class whose own +load is still to come.
#include "plugin_library.h"

@interface Nested : Pending
@end

@implementation Nested
+ (void)load {
  note_load("Nested");
}
- (int)level {
  return [super level] + 1;
}
@end
