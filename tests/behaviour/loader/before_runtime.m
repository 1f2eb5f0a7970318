// A library that is initialised before the runtime is.
#include "tracked.h"

extern int early_loads;

TEST(its_classes_and_the_runtimes_own_all_work) {
  CHECK_EQ(early_loads, 1);
  CHECK(objc_lookUpClass("Protocol"));
  objc_release([Tracked new]);
  CHECK_EQ(take_deaths(), 1);
}
