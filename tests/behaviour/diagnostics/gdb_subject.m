// Holds one value of each kind for run-gdb to print.
#include <Block.h>
#include <objc/BatonObject.h>

#include "check.h"

@interface Widget : BatonObject {
 @public
  int width;
  id part;
}
@end

@implementation Widget
@end

@interface Tiny : BatonObject
@end

@implementation Tiny
@end

struct Values {
  id object;
  Widget* typed;
  id nothing;
  id class_as_object;
  id small;
  id unregistered_small;
  id zombie;
  int (^heap_block)(void);
  id stack_block;
  id unmapped;
  id not_an_object;
  Class cls;
  Class metaclass;
  Class no_class;
  Class not_a_class;
  SEL selector;
  SEL late_selector;
  SEL no_selector;
  SEL not_a_selector;
  int* unrelated;
};

static void stop_here(struct Values* values) { CHECK(values->object); }

TEST(values) {
  CHECK(objc_registerSmallObjectClass_np([Tiny class], 1));
  int number = 42;
  int (^block)(void) = ^{
    return number;
  };
  void* junk[8];
  for (int i = 0; i < 8; i++) junk[i] = junk;
  struct Values values = {
    .object = [Widget new],
    .typed = [Widget new],
    .class_as_object = [Widget class],
    .small = (id)(uintptr_t)0x2a1,
    .unregistered_small = (id)(uintptr_t)0x2a2,
    .zombie = [Widget new],
    .heap_block = Block_copy(block),
    .stack_block = block,
    .unmapped = (id)(uintptr_t)0x10,
    .not_an_object = (id)(void*)junk,
    .cls = [Widget class],
    .metaclass = object_getClass([Widget class]),
    .not_a_class = (Class)(void*)junk,
    .selector = @selector(isKindOfClass:),
    .late_selector = sel_registerName("made:atRunTime:"),
    .not_a_selector = (SEL)(uintptr_t)0x10,
    .unrelated = &number,
  };
  [values.zombie release];
  values.typed->width = 640;
  values.typed->part = values.object;
  stop_here(&values);
  [values.object release];
  [values.typed release];
  Block_release(values.heap_block);
}
