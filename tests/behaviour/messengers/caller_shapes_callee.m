// Kept apart from its callers, so that the optimiser cannot pair their ARC calls.
#include "caller_shapes.h"

#include <objc/objc-arc.h>

#include "check.h"

static int live;

@implementation Product
+ (id)make {
  live++;
  return [self new];
}
+ (id)make:(int)a with:(int)b and:(int)c {
  live++;
  return [self new];
}
+ (id)makeFromMany:(int)first, ... {
  live++;
  return [self new];
}
- (void)dealloc {
  live--;
}
@end

id make_product(void) {
  live++;
  return [Product new];
}

void check_handed_off(id product) {
  CHECK(product);
  CHECK_EQ(live, 1);
  CHECK_EQ(objc_arc_autorelease_count_np(), 0);
}

void check_none_live(void) { CHECK_EQ(live, 0); }

void fill(void* memory) { *(char*)memory = 0; }

void throw_something(void) { @throw [Product class]; }
