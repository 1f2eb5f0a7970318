// Methods that belong to one object, as key-value observing uses them, and prototypes.
#include <string.h>

#include "answers.h"
#include "tracked.h"

static Class first_word(void* memory) { return ((Class*)memory)[0]; }
static Class second_word(void* memory) { return ((Class*)memory)[1]; }

static SEL own(void) { return sel_registerName("own"); }

static id new_with_method(int (*answer)(id, SEL)) {
  id object = [Tracked new];
  CHECK(object_addMethod_np(object, own(), (IMP)answer, "i@:"));
  return object;
}

TEST(they_live_in_a_real_subclass_that_stays_hidden) {
  const int classes = objc_getClassList(NULL, 0);
  id object = new_with_method(answer_1), other = new_with_method(answer_2);
  CHECK(first_word(object) != [Tracked class]);
  CHECK(second_word(first_word(object)) == [Tracked class]);
  CHECK(object_getClass(object) == [Tracked class] && [object class] == [Tracked class]);
  CHECK(ask(object, own()) == 1 && ask(other, own()) == 2);
  CHECK([object respondsToSelector:own()] && ![Tracked instancesRespondToSelector:own()]);
  CHECK(!object_addMethod_np(object, own(), (IMP)answer_3, "i@:"));
  CHECK(object_replaceMethod_np(object, own(), (IMP)answer_3, "i@:") == (IMP)answer_1);
  CHECK(ask(object, own()) == 3 && ask(other, own()) == 2);
  CHECK_EQ(objc_getClassList(NULL, 0), classes);

  class_addMethod([Tracked class], sel_registerName("later"), (IMP)answer_1, "i@:");
  CHECK_EQ(ask(object, sel_registerName("later")), 1);
  objc_release(object);
  objc_release(other);
  CHECK_EQ(take_deaths(), 2);
}

TEST(they_die_with_their_object) {
  id object = new_with_method(answer_1);
  CHECK_EQ(ask(object, own()), 1);
  objc_release(object);
  object = [Tracked new];
  object_addMethod_np(object, sel_registerName("another"), (IMP)answer_2, "i@:");
  CHECK(![object respondsToSelector:own()]);
  objc_release(object);
  CHECK_EQ(take_deaths(), 2);
}

static int initializations;
static void count_initialization(Class self, SEL selector) { initializations++; }

TEST(the_hidden_class_is_not_initialized_and_does_not_block_disposal) {
  Class cls = make_subclass([Tracked class], "Observed");
  class_addMethod(object_getClass(cls), @selector(initialize), (IMP)count_initialization, "v@:");
  id object = class_createInstance(cls, 0);
  object_addMethod_np(object, own(), (IMP)answer_1, "i@:");
  CHECK(ask(object, own()) == 1 && initializations == 1);
  objc_release(object);
  objc_disposeClassPair(cls);
  CHECK(!objc_lookUpClass("Observed"));
  CHECK_EQ(take_deaths(), 1);
}

TEST(a_bitwise_copy_may_die_before_or_after_its_original) {
  for (int first = 0; first < 2; first++) {
    id objects[] = {new_with_method(answer_1), [Tracked new]};
    memcpy((void*)objects[1], (void*)objects[0], class_getInstanceSize([Tracked class]));
    objc_release(objects[first]);
    if (first == 1) CHECK_EQ(ask(objects[0], own()), 1);
    CHECK([objects[!first] class] == [Tracked class]);
    objc_release(objects[!first]);
    CHECK_EQ(take_deaths(), 2);
  }
}

TEST(a_clone_inherits_methods_and_associations) {
  static char key;
  id prototype = new_with_method(answer_1);
  id clone = object_clone_np(prototype);
  id grandchild = object_clone_np(clone);
  CHECK(object_getPrototype_np(clone) == prototype && !object_getPrototype_np(prototype));
  CHECK(object_getClass(grandchild) == [Tracked class]);
  objc_setAssociatedObject(prototype, &key, [Tracked class], OBJC_ASSOCIATION_ASSIGN);
  CHECK(objc_getAssociatedObject(grandchild, &key) == [Tracked class]);
  CHECK_EQ(ask(grandchild, own()), 1);
  object_replaceMethod_np(clone, own(), (IMP)answer_2, "i@:");
  CHECK(ask(grandchild, own()) == 2 && ask(prototype, own()) == 1);
  objc_release(prototype);
  objc_release(clone);
  CHECK_EQ(take_deaths(), 0);
  objc_release(grandchild);
  CHECK_EQ(take_deaths(), 3);
}
