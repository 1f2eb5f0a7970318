#include "watched_returns.h"

@implementation Item
+ (id)item {
  return [self new];
}
@end

@implementation Busy
- (void)dealloc {
  claim_item();
}
@end

static id kept;

void claim_item(void) {
  kept = [Item item];
  [kept self];
  kept = nil;
}
