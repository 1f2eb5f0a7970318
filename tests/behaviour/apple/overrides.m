// Overrides whose types are not exactly those of the method that they override.
#include <objc/hooks.h>
#include <stdarg.h>
#include <stdio.h>

#include "answers.h"
#include "tracked.h"

#pragma clang diagnostic ignored "-Wmismatched-return-types"
#pragma clang diagnostic ignored "-Wmismatched-parameter-types"

typedef struct {
  double x, y, width, height;
} Frame;
typedef struct {
  struct {
    double x, y;
  } origin, size;
} Rectangle;

@interface Table : Tracked
@end
@implementation Table
- (long)rowsIn:(long)section {
  return 0;
}
- (BOOL)isOpen {
  return NO;
}
- (char*)after:(const void*)text {
  return NULL;
}
- (id)kind:(id)object {
  return nil;
}
- (Frame)frame {
  return (Frame){};
}
- (long long)low:(int)bits {
  return 0;
}
- (int)is:(double)x
       at:(float)y
       in:(Frame)frame
       of:(long)a
       or:(long)b
       or:(long)c
       or:(long)d
       or:(id)e {
  return 0;
}
- (long)late {
  return 0;
}
- (int)sumOfPairs:(int)count, ... {
  return 0;
}
+ (unsigned)limit {
  return 0;
}
- (int)depth {
  return 1;
}
- (int)weigh:(id)object {
  return 1;
}
- (int)never {
  return 1;
}
@end

@interface Menu : Table
@end
@implementation Menu
- (int)rowsIn:(unsigned long)section {
  return section == 2 ? 7 : 1;
}
- (bool)isOpen {
  return true;
}
- (void*)after:(char*)text {
  return text + 1;
}
- (Class)kind:(void (^)(void))object {
  return object_getClass(object);
}
- (Rectangle)frame {
  return (Rectangle){{1, 2}, {3, 4}};
}
// Optimised, this leaves the upper bits in the register.
- (signed char)low:(int)bits {
  CHECK(sel_isEqual(_cmd, @selector(low:)));
  if (bits == 0) @throw self;
  return (signed char)bits;
}
- (unsigned char)is:(double)x
                 at:(float)y
                 in:(Frame)frame
                 of:(long)a
                 or:(long)b
                 or:(long)c
                 or:(long)d
                 or:(id)e {
  CHECK(x == 1 && y == 2 && frame.x == 3 && frame.height == 4 && a == 5 && b == 6 && c == 7);
  return e == self ? (unsigned char)d : 0;
}
- (short)sumOfPairs:(int)count, ... {
  va_list pairs;
  va_start(pairs, count);
  int sum = 0;
  while (count-- > 0) {
    sum += va_arg(pairs, int);
    sum += (int)va_arg(pairs, double);
  }
  va_end(pairs);
  return (short)sum;
}
+ (int)limit {
  return 9;
}
- (double)depth {
  return 2;
}
- (int)weigh:(long)number {
  return 2;
}
- (id)never {
  return nil;
}
@end

@interface Submenu : Menu
@end
@implementation Submenu
- (long)inheritedRows {
  struct objc_super above = {self, [Menu class]};
  SEL selector = method_getName(class_getInstanceMethod([Table class], @selector(rowsIn:)));
  return ((long (*)(id, SEL, long))objc_msg_lookup_super(&above, selector))(self, selector, 2);
}
@end

@implementation Table (Hiding)
- (unsigned long)late {
  return 5;
}
@end

static SEL typed_as_in_table(SEL name) {
  return method_getName(class_getInstanceMethod([Table class], name));
}

// In a pattern, "^" shows that nothing was printed before.
OUTPUT_TEST(another_spelling_runs_without_a_warning, "^1 passed") {
  Table* plain = [Table new];
  for (int round = 0; round < 4; round++) {
    Table* table = round < 2 ? [Menu new] : [Submenu new];
    char text[] = "ab";
    CHECK_EQ([plain rowsIn:2], 0);
    CHECK_EQ([table rowsIn:2], 7);
    CHECK([table isOpen] && ![plain isOpen]);
    CHECK([table after:text] == text + 1);
    CHECK([table kind:plain] == [Table class]);
    CHECK([table frame].height == 4);
    CHECK_EQ([table late], 5);
    CHECK_EQ(
        ask([table class], method_getName(class_getClassMethod([Table class], @selector(limit)))),
        9);
    CHECK_EQ([[Submenu new] inheritedRows], 7);
  }
}

TEST(a_narrow_result_is_extended) {
  Table* table = [Menu new];
  for (int cached = 0; cached < 2; cached++) {
    CHECK_EQ([table low:0x12345678], 0x78);
    CHECK_EQ([table low:0x123456ff], -1);
#ifdef HAS_TRAMPOLINE_TEMPLATES
    const int sum = [table sumOfPairs:4, 1, 2.0, 4, 8.0, 16, 32.0, 64, -1000.0];
    CHECK_EQ(sum, -873);
    const Frame frame = {3, 0, 0, 4};
    CHECK_EQ([table is:1 at:2 in:frame of:5 or:6 or:7 or:0x123456f0 or:table], 0xf0);
#endif
  }
  @try {
    [table low:0];
    CHECK(false);
  } @catch (Menu* thrown) {
    CHECK(thrown == table);
  }
  CHECK(!imp_getBlock(objc_msg_lookup(table, typed_as_in_table(@selector(low:)))));
}

static short minus_two(id self, SEL selector) { return -2; }
static short minus_three(id self, SEL selector) { return -3; }

TEST(so_does_one_that_is_added_after_a_send) {
  Class cls = make_subclass([Table class], "Added");
  Table* table = [cls new];
  CHECK([table late] == 5 && [table rowsIn:1] == 0);
  class_addMethod(cls, @selector(late), (IMP)minus_two, "s@:");
  CHECK_EQ((long)[table late], -2);
  class_replaceMethod(cls, @selector(late), (IMP)minus_three, "s@:");
  CHECK_EQ((long)[table late], -3);
  // Its types may leave out arguments that it does not use.
  class_addMethod(cls, @selector(rowsIn:), (IMP)minus_two, "s@:");
  CHECK_EQ([table rowsIn:1], -2);
}

TEST(lookups_find_it) {
  id menu = [Menu new];
  SEL selector = typed_as_in_table(@selector(rowsIn:));
  Method method = class_getInstanceMethod([Menu class], @selector(rowsIn:));
  IMP code = method_getImplementation(method);
  CHECK(class_getInstanceMethod([Submenu class], selector) == method);
  CHECK(class_getMethodImplementation([Submenu class], selector) == code);
  CHECK(objc_msg_lookup(menu, selector) == code && objc_msg_lookup2(&menu, selector) == code);
  CHECK(objc_msg_lookup_sender(&menu, selector, nil)->method == code);
  CHECK(objc_slot_lookup_version(&menu, selector, NULL)->method == code);
  CHECK(objc_get_slot([Menu class], selector)->method == code);
  CHECK(objc_get_slot2([Menu class], selector, NULL)->method == code);
}

static IMP choose_second(Class cls, SEL selector, struct objc_slot2* found) {
  return (IMP)answer_2;
}

LONE_TEST(a_hook_hears_only_of_a_send_that_no_method_has_the_types_of) {
  _objc_selector_type_mismatch2 = choose_second;
  Table* table = [Menu new];
  CHECK_EQ([table rowsIn:2], 7);
  CHECK_EQ(ask(table, sel_registerTypedName_np("isOpen", "s@:")), 2);
}

// clang-format off
OUTPUT_TEST(another_kind_is_passed_over_with_one_warning, "^objc: -.Menu depth. has the types d[^ ]*, so a send with i[^ ]* passes it over, and runs -.Table depth.[^a-z]*objc: -.Menu weigh:. has [^-]*-.Table weigh:.[^a-z]*sending[^a-z]*objc: -.Late isOpen. has [^-]*-.Table isOpen.[^a-z]*1 passed") {
  // clang-format on
  for (int round = 0; round < 4; round++) {
    Table* table = round < 2 ? [Menu new] : [Submenu new];
    CHECK_EQ([table depth], 1);
    CHECK_EQ([table weigh:nil], 1);
  }
  CHECK(class_getInstanceMethod([Menu class], typed_as_in_table(@selector(never))));

  Class cls = make_subclass([Table class], "Late");
  Table* table = [cls new];
  CHECK(![table isOpen]);
  class_addMethod(cls, @selector(isOpen), (IMP)answer_1, "@@:");
  fputs("sending\n", stderr);
  fflush(stderr);
  CHECK(![table isOpen] && ![table isOpen]);
}
