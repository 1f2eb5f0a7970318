// One class name in two libraries, where the first one's symbols stand in for the second's.
#include <dlfcn.h>
#include <objc/developer.h>
#include <string.h>

#include "check.h"
#include "twin.h"

static void check_pair(const char* first, const char* second, int by_name, int within_second) {
  CHECK(dlopen(first, RTLD_NOW | RTLD_GLOBAL));
  CHECK_EQ(answer_by_name(), by_name);
  CHECK_EQ(answer_within(open_library(second)), within_second);
  CHECK_EQ(answer_by_name(), by_name);
  CHECK_STR(class_getImageName(objc_lookUpClass("Twin")), first);
}

OUTPUT_TEST(both_use_the_first, "class Twin is .* both .*first_twin.* and .*second_twin") {
  check_pair(FIRST_TWIN, SECOND_TWIN, 11, 11);
}

OUTPUT_TEST(in_the_other_order, "class Twin is .* both .*second_twin.* and .*first_twin") {
  check_pair(SECOND_TWIN, FIRST_TWIN, 12, 12);
}

OUTPUT_TEST(developer_mode_has_nothing_to_replace, "both .*first_twin.* and .*second_twin") {
  objc_setDeveloperMode_np(objc_developer_mode_developer);
  check_pair(FIRST_TWIN, SECOND_TWIN, 11, 11);
}

OUTPUT_TEST(both_of_older_abis, "class Twin is .* both .*old_twin.* and .*older_twin") {
  check_pair(OLD_TWIN, OLDER_TWIN, 13, 13);
}

// Code of the older ABIs finds classes by name; today's refers to its own.
OUTPUT_TEST(old_after_new, "class Twin is .* both .*first_twin.* and .*old_twin") {
  check_pair(FIRST_TWIN, OLD_TWIN, 11, 11);
}

OUTPUT_TEST(new_after_old, "class Twin is .* both .*older_twin.* and .*first_twin") {
  check_pair(OLDER_TWIN, FIRST_TWIN, 14, 11);
}
