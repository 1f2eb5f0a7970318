// Uses of an object that has just been freed.
#include "tracked.h"

static id dead_object(void) {
  id object = [Tracked new];
  objc_release(object);
  return object;
}

FATAL_TEST(a_release, "of class Tracked, is used after it was freed") {
  objc_release(dead_object());
}

FATAL_TEST(a_retain, "of class Tracked, is used after it was freed") { objc_retain(dead_object()); }

FATAL_TEST(a_disposal, "of class Tracked, is disposed of twice") { object_dispose(dead_object()); }
