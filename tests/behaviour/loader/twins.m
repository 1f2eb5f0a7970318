// One class name in two libraries that do not see each other's symbols.
#include <objc/developer.h>
#include <string.h>

#include "check.h"
#include "twin.h"

TEST(a_closed_library_keeps_its_classes) {
  void* library = open_library(FIRST_TWIN);
  Twin* twin = [objc_lookUpClass("Twin") new];
  CHECK(close_library(library));
  CHECK_EQ([twin answer], 11);
  CHECK_EQ(answer_by_name(), 11);
  [twin release];
}

OUTPUT_TEST(the_first_keeps_the_name, "class Twin is .* both .*first_twin.* and .*second_twin") {
  open_library(FIRST_TWIN);
  void* second = open_library(SECOND_TWIN);
  CHECK_EQ(answer_by_name(), 11);
  CHECK_EQ(answer_within(second), 12);
  CHECK(strstr(class_getImageName(objc_lookUpClass("Twin")), "first_twin"));
}

OUTPUT_TEST(in_the_other_order, "class Twin is .* both .*second_twin.* and .*first_twin") {
  open_library(SECOND_TWIN);
  void* first = open_library(FIRST_TWIN);
  CHECK_EQ(answer_by_name(), 12);
  CHECK_EQ(answer_within(first), 11);
}

OUTPUT_TEST(made_at_run_time_first, "both code that made it at run time and .*first_twin") {
  Class made = objc_allocateClassPair([BatonObject class], "Twin", 0);
  objc_registerClassPair(made);
  CHECK_EQ(answer_within(open_library(FIRST_TWIN)), 11);
  CHECK(objc_lookUpClass("Twin") == made);
}

OUTPUT_TEST(developer_mode_replaces_without_a_warning, "^1 passed") {
  objc_setDeveloperMode_np(objc_developer_mode_developer);
  open_library(FIRST_TWIN);
  Twin* old = [objc_lookUpClass("Twin") new];
  CHECK_EQ([old answer], 11);
  open_library(SECOND_TWIN);
  CHECK_EQ(answer_by_name(), 12);
  CHECK_EQ([old answer], 12);
  CHECK(strstr(class_getImageName(objc_lookUpClass("Twin")), "second_twin"));
  [old release];
}
