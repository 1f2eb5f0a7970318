// So many classes are sent so many inherited methods that they share their ancestors' caches.
#include <stdio.h>

#include "answers.h"
#include "tracked.h"

// Names this far apart have one bit in a class's set of own names.
enum { NAMES = 2200, APART = 2048, SENT = 100, HOT = 20000 };

static SEL selectors[NAMES];
static Class base;

static Class subclass_of(Class superclass) {
  static int made;
  char name[32];
  snprintf(name, sizeof name, "Sharing%d", made++);
  return make_subclass(superclass, name);
}

static Class class_answering(IMP code) {
  Class cls = subclass_of([Tracked class]);
  for (int i = 0; i < NAMES; i++) class_addMethod(cls, selectors[i], code, "i@:");
  return cls;
}

static id sent_many(Class cls, int count) {
  id object = [cls new];
  for (int i = 0; i < count; i++) CHECK(ask(object, selectors[i]));
  return object;
}

static void use_up_the_allowance(void) {
  if (base) return;
  for (int i = 0; i < NAMES; i++) {
    char name[32];
    snprintf(name, sizeof name, "inherited%d", i);
    selectors[i] = sel_registerName(name);
  }
  base = class_answering((IMP)answer_1);
  for (int i = 0; i < 32; i++) objc_release(sent_many(subclass_of(base), NAMES));
}

static void check_answer(id object, int number, int expected) {
  SEL selector = selectors[number];
  Class cls = object_getClass(object);
  const IMP codes[] = {NULL, (IMP)answer_1, (IMP)answer_2, (IMP)answer_3};
  for (int cached = 0; cached < 2; cached++) {
    CHECK_EQ(ask(object, selector), expected);
    CHECK(objc_msg_lookup(object, selector) == codes[expected]);
    CHECK(objc_msg_lookup_sender(&object, selector, nil)->method == codes[expected]);
    CHECK(objc_msg_lookup_super(&(struct objc_super){object, cls}, selector) == codes[expected]);
    CHECK(method_getImplementation(class_getInstanceMethod(cls, selector)) == codes[expected]);
  }
}

TEST(a_class_that_shares_keeps_its_own_methods) {
  use_up_the_allowance();
  Class middle = subclass_of(base), leaf = subclass_of(middle);
  class_addMethod(middle, selectors[70], (IMP)answer_2, "i@:");
  class_addMethod(leaf, selectors[80], (IMP)answer_3, "i@:");
  id plain = sent_many(subclass_of(base), NAMES), object = sent_many(leaf, NAMES);
  for (int i = 0; i < NAMES; i++) {
    check_answer(plain, i, 1);
    check_answer(object, i, i == 70 ? 2 : i == 80 ? 3 : 1);
  }
  objc_release(plain);
  objc_release(object);
}

TEST(and_follows_every_change) {
  use_up_the_allowance();
  Class top = class_answering((IMP)answer_1), middle = subclass_of(top), leaf = subclass_of(middle);
  id sibling = sent_many(subclass_of(top), SENT), object = sent_many(leaf, SENT);
  for (int hot = 0; hot < 2; hot++) {
    const int first = 60 + 10 * hot;
    for (int i = first; i < first + 4; i++) {
      check_answer(object, i, 1);
      check_answer(object, i + APART, 1);
      for (int round = 0; round < hot * HOT; round++) CHECK_EQ(ask(object, selectors[i]), 1);
    }
    class_addMethod(leaf, selectors[first], (IMP)answer_2, "i@:");
    class_addMethod(middle, selectors[first + 1], (IMP)answer_3, "i@:");
    class_replaceMethod(top, selectors[first + 2], (IMP)answer_2, "i@:");
    method_exchangeImplementations(class_getInstanceMethod(top, selectors[first + 2]),
                                   class_getInstanceMethod(top, selectors[first + 3]));
    for (int i = 0; i < 4; i++) {
      check_answer(object, first + i, (int[]){2, 3, 1, 2}[i]);
      check_answer(sibling, first + i, (int[]){1, 1, 1, 2}[i]);
      check_answer(object, first + i + APART, 1);
    }
  }
  objc_release(sibling);
  objc_release(object);
}

TEST(a_new_superclass_ends_the_sharing) {
  use_up_the_allowance();
  Class old = class_answering((IMP)answer_2), cls = subclass_of(old);
  id object = sent_many(cls, SENT);
  Class between = subclass_of(old);
  class_addMethod(between, selectors[SENT - 1], (IMP)answer_3, "i@:");
  class_setSuperclass(cls, between);
  check_answer(object, SENT - 1, 3);
  class_setSuperclass(cls, base);
  objc_disposeClassPair(between);
  objc_disposeClassPair(old);
  class_addMethod(cls, selectors[SENT], (IMP)answer_3, "i@:");
  for (int i = 0; i <= SENT; i++) check_answer(object, i, i < SENT ? 1 : 3);
  objc_release(object);
}

static void send_often(void* object) {
  for (int round = 0; round < HOT / 2; round++) {
    for (int i = 0; i < SENT; i++) CHECK_EQ(ask(object, selectors[i]), 1);
  }
}

TEST(threads_make_the_cache_grow_after_all) {
  use_up_the_allowance();
  Class cls = subclass_of(base);
  id object = sent_many(cls, SENT);
  TestThread* other = test_thread_start(send_often, object);
  send_often(object);
  test_thread_join(other);
  take_deaths();
  objc_release(object);
  CHECK_EQ(take_deaths(), 1);
  objc_disposeClassPair(cls);
}
