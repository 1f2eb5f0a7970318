// Run where the near library is turned off or refused: the calls stay as they were linked.
#include <dlfcn.h>

#include "imports.h"
#include "mappings.h"
#include "workload.h"

TEST(no_error_is_left_for_the_program) { CHECK(!dlerror()); }

TEST(calls_reach_the_runtime_itself) {
  run_workload();
  for (const char* const* name = busy_functions; *name; name++) {
    if (!lies_in(*slot_of(*name), "/libobjc.so")) test_fail(__FILE__, __LINE__, *name);
  }
}

TEST(protections_are_intact) { check_mappings(); }
