// The program's calls go to the near library, however it was linked.
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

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

TEST(placing_it_took_little_address_space) {
  FILE* status = fopen("/proc/self/status", "r");
  CHECK(status);
  unsigned long peak_kb = 0;
  for (char line[256]; fgets(line, sizeof line, status);) {
    if (strncmp(line, "VmPeak:", 7) == 0) peak_kb = strtoul(line + 7, NULL, 10);
  }
  fclose(status);
  CHECK(peak_kb > 0 && peak_kb < 100 << 10);
}

TEST(the_loader_knows_it_as_any_other_library) {
  Dl_info image;
  CHECK(dladdr(*slot_of("objc_retain"), &image));
  void* library = dlopen(image.dli_fname, RTLD_NOW | RTLD_NOLOAD);
  CHECK(library);
  const void* table = dlsym(library, "baton_near_library");
  CHECK(dladdr(table, &image) && image.dli_saddr == table);
  CHECK_STR(image.dli_sname, "baton_near_library");
  CHECK_EQ(dlclose(library), 0);
}
