// OBJC_PRINT_TYPE_MISMATCHES. In a pattern, "." stands for a bracket.
#include "answers.h"
#include "tracked.h"

@interface Parent : Tracked
@end
@implementation Parent
- (int)count {
  return 1;
}
- (id)same:(Parent*)other {
  return nil;
}
- (long)spelt:(char*)text {
  return 0;
}
@end

@interface Child : Parent
@end
@implementation Child
- (float)count {
  return 2;
}
- (Child*)same:(id)other {
  return nil;
}
- (BOOL)spelt:(void*)text {
  return NO;
}
+ (id)size {
  return nil;
}
@end

@implementation Parent (Later)
+ (int)size {
  return 4;
}
@end

// Nothing else is named, before or between.
// clang-format off
OUTPUT_TEST(each_pair_is_named, "^objc: TYPES: -.Child count. has f[^ ]*, so it does not override -.Parent count., which has i[^ ]*objc: TYPES: ..Child size. has @[^ ]*, so it does not override ..Parent size., which has i[^ ]*objc: TYPES: -.Made same:. has i@:, so it does not override -.Child same:.") {
  // clang-format on
  class_addMethod(make_subclass([Child class], "Made"), @selector(same:), (IMP)answer_1, "i@:");
}
