// Holds one value of each kind for run-gdb and run-lldb to print.
#include <Block.h>
#include <objc/objc-arc.h>

#include "check.h"
#include "debugger_base.h"

static int live_texts;

@interface Text : BatonObject {
  const char* bytes;
}
@end

@implementation Text
+ (id)with:(const char*)bytes {
  Text* text = [self new];
  text->bytes = bytes;
  live_texts++;
  return [text autorelease];
}
- (const char*)UTF8String {
  return bytes;
}
- (void)dealloc {
  live_texts--;
  [super dealloc];
}
@end

@interface Widget : Base {
 @public
  int width;
  id part;
  unsigned shown : 3;
  int tilt : 7;
}
@end

@implementation Widget
+ (id)description {
  return [Text with:"the class of widgets"];
}
- (id)description {
  return [Text with:width ? "a wide widget" : "a naïve widget"];
}
@end

@interface Verbose : Widget
@end

@implementation Verbose
- (id)debugDescription {
  return [Text with:"all the details"];
}
@end

@interface Faulty : Widget {
  unsigned : 2;
  unsigned padded : 3;
}
@end

@implementation Faulty
- (id)description {
  if (width) __builtin_trap();
  return self;
}
@end

@interface Tiny : BatonObject
@end

@implementation Tiny
- (id)description {
  return [Text with:"a tiny one"];
}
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
  id* indirect;
  id weak;
  id cleared;
  id verbose;
  id silent;
  id without_text;
  Faulty* crashing;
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
  void* pool = objc_autoreleasePoolPush();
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
    .indirect = &values.object,
    .verbose = [[Verbose new] autorelease],
    .silent = [[Base new] autorelease],
    .without_text = [[Faulty new] autorelease],
    .crashing = [[Faulty new] autorelease],
  };
  objc_initWeak(&values.weak, values.object);
  objc_initWeak(&values.cleared, values.zombie);
  [values.zombie release];
  values.typed->width = 640;
  values.typed->part = values.object;
  values.typed->shown = 5;
  values.typed->tilt = -9;
  values.crashing->width = 1;
  stop_here(&values);
  CHECK(live_texts == 0);
  [values.object release];
  [values.typed release];
  Block_release(values.heap_block);
  objc_autoreleasePoolPop(pool);
}
