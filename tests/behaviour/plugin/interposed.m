// A function of the runtime that the program replaces sees every call, as without the plugin.
#include "inlining.h"
#include "tracked.h"

extern int interposed_retains;

HOT static void retain_and_release(id object) {
  objc_retain(object);
  objc_release(object);
}

TEST(an_interposed_retain) {
  id object = [Tracked new];
  interposed_retains = 0;
  for (int i = 0; i < 3; i++) retain_and_release(object);
  CHECK_EQ(interposed_retains, 3);
  objc_release(object);
  CHECK_EQ(take_deaths(), 1);
}
