// The program's calls go to the near library, however it was linked.
#include <dlfcn.h>

#include "imports.h"
#include "mappings.h"
#include "workload.h"

static void check_slots(void) {
  for (const char* const* name = busy_functions; *name; name++) {
    if (!is_near(*name)) test_fail(__FILE__, __LINE__, *name);
    const intptr_t distance = (intptr_t)*slot_of(*name) - (intptr_t)run_workload;
    CHECK(distance == (int32_t)distance);
  }
}

TEST(no_error_is_left_for_the_program) { CHECK(!dlerror()); }

TEST(slots_are_near_before_and_after_their_first_use) {
  check_slots();
  run_workload();
  check_slots();
}

TEST(protections_are_restored) { check_mappings(); }
