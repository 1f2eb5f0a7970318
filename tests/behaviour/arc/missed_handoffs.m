// ARC code whose returns are no tail calls, so that its hand-offs may miss.
#include "tracked.h"

__attribute__((noinline)) static id identity(id object) { return object; }

@interface Member : Tracked
@property (atomic) id peer;
@end
@implementation Member
- (instancetype)itself {
  return self;
}
- (void)dealloc {
  CHECK(identity(self) == [self itself]);
  self.peer = self;
  CHECK(self.peer == self);
  self.peer = nil;
  __autoreleasing id kept = self;
  CHECK(kept);
}
@end

TEST(a_dealloc_may_get_its_object_back_from_calls) {
  @autoreleasepool {
    (void)[Member new];
    CHECK_EQ(take_deaths(), 1);
    CHECK_EQ(pooled(), 0);
  }
}
