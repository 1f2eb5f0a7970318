// The names of disposed classes are used again, which nobody who looks up or lists classes may see.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tracked.h"

enum { STAYING = 50, PASSING = 20000 };

typedef struct {
  char text[24];
} Name;

static Name numbered(const char* prefix, int number) {
  Name name;
  snprintf(name.text, sizeof name.text, "%s%d", prefix, number);
  return name;
}

static Class make_numbered(const char* prefix, int number) {
  return make_subclass([Tracked class], numbered(prefix, number).text);
}

static Class staying[STAYING];
static int gone;

static void look_up_meanwhile(void* unused) {
  for (int round = 0, count; (count = SHARED_LOAD(gone)) < PASSING; round++) {
    CHECK(objc_lookUpClass(numbered("Staying", round % STAYING).text) == staying[round % STAYING]);
    if (count > 0)
      CHECK(!objc_lookUpClass(numbered("Passing", count - 1 - round % count % 100).text));
    unsigned listed = 0, found = 0;
    Class* all = objc_copyClassList(&listed);
    for (unsigned i = 0; i < listed; i++) found += all[i] == staying[round % STAYING];
    CHECK_EQ(found, 1);
    free(all);
  }
}

TEST(a_reader_sees_the_classes_that_stay) {
  for (int i = 0; i < STAYING; i++) staying[i] = make_numbered("Staying", i);
  CHECK(class_registerAlias_np(staying[0], "Alias"));
  const int before = objc_getClassList(NULL, 0);
  TestThread* reader = test_thread_start(look_up_meanwhile, NULL);
  for (int i = 0; i < PASSING; i++) {
    Class cls = make_numbered("Passing", i);
    CHECK(objc_lookUpClass(numbered("Passing", i).text) == cls);
    objc_disposeClassPair(cls);
    SHARED_STORE(gone, i + 1);
  }
  test_thread_join(reader);
  CHECK_EQ(objc_getClassList(NULL, 0), before);
  CHECK(objc_lookUpClass("Alias") == staying[0]);
}

TEST(an_enumeration_may_dispose_of_classes_and_make_others) {
  for (int i = 0; i < 1000; i++) make_numbered("Old", i);
  int seen = 0;
  void* state = NULL;
  for (Class cls; (cls = objc_next_class(&state));) {
    if (strncmp(class_getName(cls), "Old", 3) != 0) continue;
    objc_disposeClassPair(cls);
    make_numbered("New", seen++);
  }
  CHECK_EQ(seen, 1000);
}
