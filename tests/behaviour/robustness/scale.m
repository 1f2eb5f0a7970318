// Far more selectors, classes and references than programs usually have.
#include "answers.h"
#include "tracked.h"

enum { SELECTORS = 1000000, CLASSES = 100000, REFERENCES = 100000 };

static const char* numbered(int number) {
  static char name[16];
  char* end = name;
  for (*end++ = '_'; number > 0; number /= 26) *end++ = (char)('a' + number % 26);
  *end = 0;
  return name;
}

TEST(a_million_selectors) {
  static SEL selectors[SELECTORS];
  for (int i = 0; i < SELECTORS; i++) selectors[i] = sel_registerName(numbered(i));
  Class cls = make_subclass([BatonObject class], "Sparse");
  // A stride that makes them collide in a small cache.
  for (int i = 0; i < SELECTORS; i += 4096) {
    CHECK(sel_registerName(numbered(i)) == selectors[i]);
    CHECK_STR(sel_getName(selectors[i]), numbered(i));
    class_addMethod(object_getClass(cls), selectors[i], (IMP)answer_1, "i@:");
    CHECK_EQ(ask(cls, selectors[i]), 1);
  }
}

TEST(a_hundred_thousand_classes) {
  static Class classes[CLASSES];
  const int before = objc_getClassList(NULL, 0);
  SEL selector = sel_registerName("answer");
  for (int i = 0; i < CLASSES; i++) {
    classes[i] = make_subclass(i < 1000 ? [Tracked class] : classes[i % 1000], numbered(i));
    if (i % 10 == 0) objc_release([classes[i] new]);
  }
  CHECK_EQ(take_deaths(), CLASSES / 10);
  CHECK_EQ(objc_getClassList(NULL, 0), before + CLASSES);
  class_addMethod(object_getClass([Tracked class]), selector, (IMP)answer_2, "i@:");
  CHECK_EQ(ask(objc_getClass(numbered(CLASSES - 1)), selector), 2);
  for (int i = CLASSES - 1; i >= 0; i--) objc_disposeClassPair(classes[i]);
  CHECK_EQ(objc_getClassList(NULL, 0), before);
}

TEST(many_weak_references_and_pool_entries) {
  static id slots[REFERENCES];
  @autoreleasepool {
    for (int i = 0; i < REFERENCES; i++) objc_initWeak(&slots[i], [[Tracked new] autorelease]);
    for (int i = 0; i < REFERENCES; i++) CHECK(peek_weak(&slots[i]));
  }
  CHECK_EQ(take_deaths(), REFERENCES);
  for (int i = 0; i < REFERENCES; i++) CHECK(!peek_weak(&slots[i]));
}
