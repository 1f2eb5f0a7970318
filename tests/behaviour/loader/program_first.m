// A program whose classes its libraries need or repeat, though it loads after them.
#include <string.h>

#include "check.h"
#include "early_library.h"

@implementation Host {
  int unseen;
}
+ (void)load {
  note_load("Host");
}
- (instancetype)init {
  self = [super init];
  of_host = unseen = -1;
  return self;
}
@end

__attribute__((weak_import))
@interface Missing : BatonObject
+ (int)number;
@end

@implementation Missing (Never)
+ (void)load {
  note_load("Never");
}
@end

TEST(a_subclass_waits_for_its_superclass) {
  CHECK(!was_early_visible_at_first());
  CHECK_STR(whole_load_log(), "Independent Host Early More ");
  CHECK(objc_lookUpClass("Soon") == [Early class]);
  Early* early = [Early new];
  CHECK(early->of_host == -1 && early->of_early == 0);
  [early release];
}

TEST(a_missing_weak_class_is_nil) {
  CHECK([Missing class] == Nil);
  CHECK([Missing new] == nil && [[Missing alloc] init] == nil);
  CHECK_EQ([Missing number], 0);
  CHECK(!objc_lookUpClass("Missing"));
}

int twin_answer(void);

OUTPUT_TEST(the_programs_class_wins, "class Twin is .* both .*program_first.* and .*first_twin") {
  CHECK_EQ(twin_answer(), 15);
  CHECK(strstr(class_getImageName(objc_lookUpClass("Twin")), "program_first"));
}
