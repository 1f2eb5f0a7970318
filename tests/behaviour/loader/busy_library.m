// Uses what the runtime keeps for each thread, while other threads do the same.
#include <objc/BatonObject.h>
#include <objc/objc-arc.h>

#include "libraries.h"

enum { ROUNDS = 2000 };

static id shared;

@interface Busy : BatonObject
@end

@implementation Busy
+ (void)load {
  shared = [self new];
}
@end

static bool keeps_its_own_pool(void) {
  const unsigned long before = objc_arc_autorelease_count_np();
  id weak = nil;
  bool is_right = true;
  @autoreleasepool {
    objc_initWeak(&weak, [[Busy new] autorelease]);
    [[shared retain] autorelease];
    is_right = objc_arc_autorelease_count_np() == before + 2;
  }
  is_right = is_right && !objc_loadWeakRetained(&weak);
  objc_destroyWeak(&weak);
  return is_right;
}

static bool catches(void) {
  @autoreleasepool {
    @try {
      @synchronized(shared) {
        @throw shared;
      }
    } @catch (Busy* thrown) {
      return thrown == shared;
    }
  }
}

// How many rounds went right.
EXPORTED int busy_rounds(void) {
  int right = 0;
  for (int i = 0; i < ROUNDS; i++) right += keeps_its_own_pool() && (i % 100 != 0 || catches());
  return right;
}
