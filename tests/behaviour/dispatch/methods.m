// Selectors, and methods that are added and changed.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "answers.h"
#include "tracked.h"

SEL method_getTypedSelector_np(Method method);

@interface Top : Tracked
@end
@implementation Top
- (int)number {
  return 10;
}
- (int)other {
  return 20;
}
+ (int)classNumber {
  return 30;
}
@end

@interface Middle : Top
@end
@implementation Middle
@end

@interface Bottom : Middle
@end
@implementation Bottom
- (int)other {
  return [super other] + 100;
}
@end

static SEL numbered_selector(int number) {
  char name[32];
  snprintf(name, sizeof name, "numbered%d", number);
  return sel_registerName(name);
}

TEST(selectors) {
  char name[] = "fresh:";
  SEL untyped = sel_registerName(name);
  name[0] = 'F';
  CHECK_STR(sel_getName(untyped), "fresh:");
  CHECK(sel_getUid("fresh:") == untyped && !sel_getType_np(untyped));
  CHECK(sel_isEqual(sel_registerName("number"), @selector(number)));
  CHECK(!sel_isEqual(untyped, @selector(number)));

  SEL with_int = sel_registerTypedName_np("fresh:", "v@:i");
  SEL with_double = sel_registerTypedName_np("fresh:", "v@:d");
  CHECK_STR(sel_getType_np(with_int), "v@:i");
  CHECK(sel_isEqual(with_int, untyped) && !sel_isEqual(with_int, with_double));
  CHECK(sel_isEqual(with_int, sel_registerTypedName_np("fresh:", "v20@0:8i16")));
  const char* types[2] = {NULL, NULL};
  CHECK_EQ(sel_copyTypes_np("fresh:", types, 1), 2);
  CHECK(types[0] && !types[1]);
  SEL typed[2];
  CHECK_EQ(sel_copyTypedSelectors_np("fresh:", typed, 2), 2);
  CHECK(typed[0] == with_double && typed[1] == with_int);
  CHECK_EQ(sel_copyTypes_np("never registered", NULL, 0), 0);
}

TEST(lookups_inherit_but_lists_do_not) {
  Method method = class_getInstanceMethod([Bottom class], @selector(number));
  CHECK(method && method == class_getInstanceMethod([Top class], @selector(number)));
  CHECK(sel_isEqual(method_getName(method), @selector(number)));
  CHECK_STR(sel_getType_np(method_getTypedSelector_np(method)), method_getTypeEncoding(method));
  CHECK_STR(method_getDescription(method)->types, sizeof(id) == 8 ? "i16@0:8" : "i8@0:4");
  IMP imp = method_getImplementation(method);
  CHECK(class_getMethodImplementation([Bottom class], @selector(number)) == imp);
  CHECK(class_getMethodImplementation_stret([Bottom class], @selector(number)) == imp);
  CHECK(class_getClassMethod([Bottom class], @selector(classNumber)));
  CHECK(!class_getClassMethod([Bottom class], @selector(number)));
  CHECK(class_getClassMethod([Bottom class], @selector(hash)));
  CHECK(!class_respondsToSelector([Bottom class], @selector(classNumber)));

  unsigned count = 9;
  CHECK(!class_copyMethodList([Middle class], &count) && count == 0);
  Method* list = class_copyMethodList([Top class], &count);
  CHECK(count == 2 && (list[0] == method || list[1] == method) && !list[2]);
  free(list);
}

static void check_answers(SEL selector, int top, int middle, int bottom) {
  Class classes[] = {[Top class], [Middle class], [Bottom class]};
  const int expected[] = {top, middle, bottom};
  for (int i = 0; i < 6; i++) {
    id object = [classes[i / 2] new];
    CHECK_EQ([object respondsToSelector:selector] ? ask(object, selector) : 0, expected[i / 2]);
    objc_release(object);
  }
}

TEST(changes_reach_subclasses_and_never_a_superclass) {
  SEL added = sel_registerName("added");
  check_answers(added, 0, 0, 0);
  CHECK(class_addMethod([Middle class], added, (IMP)answer_1, "i@:"));
  CHECK(!class_addMethod([Middle class], added, (IMP)answer_2, "i@:"));
  check_answers(added, 0, 1, 1);
  CHECK(class_replaceMethod([Middle class], added, (IMP)answer_2, "i@:") == (IMP)answer_1);
  check_answers(added, 0, 2, 2);
  CHECK(class_addMethod([Top class], added, (IMP)answer_3, "i@:"));
  check_answers(added, 3, 2, 2);

  check_answers(@selector(other), 20, 20, 120);
  Method number = class_getInstanceMethod([Top class], @selector(number));
  Method other = class_getInstanceMethod([Top class], @selector(other));
  method_exchangeImplementations(number, other);
  check_answers(@selector(other), 10, 10, 110);
  check_answers(@selector(number), 20, 20, 20);
  CHECK(!class_replaceMethod([Middle class], @selector(other), (IMP)answer_1, "i@:"));
  check_answers(@selector(other), 10, 1, 101);

  Method* list = class_copyMethodList([Bottom class], NULL);
  method_setImplementation(list[0], (IMP)answer_3);
  free(list);
  check_answers(@selector(other), 10, 1, 3);
}

TEST(a_repeated_method_lookup_follows_changes_and_leaves_sends_alone) {
  SEL selector = sel_registerName("lookedUp");
  CHECK(class_addMethod([Top class], selector, (IMP)answer_1, "i@:"));
  Method inherited = class_getInstanceMethod([Bottom class], selector);
  CHECK(inherited && class_getInstanceMethod([Bottom class], selector) == inherited);
  check_answers(selector, 1, 1, 1);
  CHECK(class_addMethod([Middle class], selector, (IMP)answer_2, "i@:"));
  CHECK(method_getImplementation(class_getInstanceMethod([Bottom class], selector)) ==
        (IMP)answer_2);
  CHECK(class_getInstanceMethod([Top class], selector) == inherited);
  check_answers(selector, 1, 2, 2);
}

TEST(an_instance_method_of_the_root_reaches_classes) {
  SEL selector = sel_registerName("everywhere");
  CHECK(![Bottom respondsToSelector:selector]);
  class_addMethod([BatonObject class], selector, (IMP)answer_1, "i@:");
  CHECK_EQ(ask([Bottom class], selector), 1);
  class_replaceMethod([BatonObject class], selector, (IMP)answer_2, "i@:");
  CHECK_EQ(ask([Bottom class], selector), 2);
  CHECK_EQ(ask(object_getClass([Bottom class]), selector), 2);
}

TEST(a_cache_grows_and_forgets_single_methods) {
  enum { COUNT = 1500 };
  Class cls = make_subclass([BatonObject class], "Wide");
  id object = [cls new];
  for (int i = 0; i < COUNT; i++) {
    class_addMethod(cls, numbered_selector(i), (IMP)answer_1, "i@:");
    CHECK_EQ(ask(object, numbered_selector(i)), 1);
  }
  for (int i = 0; i < COUNT; i += 3) {
    class_replaceMethod(cls, numbered_selector(i), (IMP)answer_2, "i@:");
  }
  for (int i = 0; i < COUNT; i++) CHECK_EQ(ask(object, numbered_selector(i)), i % 3 ? 1 : 2);
  objc_release(object);
}

static Class changing;
static int published, sender_rounds;

static void send_while_changing(void* object) {
  uint64_t seed = 1;
  for (int known; (known = SHARED_LOAD(published)) > 0; SHARED_ADD(sender_rounds, 1)) {
    const int answer = ask(object, numbered_selector(0));
    CHECK(answer == 1 || answer == 2);
    const int number = (int)(test_random(&seed) % (unsigned)known);
    if (number > 0) CHECK_EQ(ask(object, numbered_selector(number)), 3);
  }
}

TEST(methods_change_while_other_threads_send) {
  changing = make_subclass([BatonObject class], "Changing");
  id object = [make_subclass(changing, "ChangingHeir") new];
  class_addMethod(changing, numbered_selector(0), (IMP)answer_1, "i@:");
  published = 1;
  TestThread* senders[2];
  for (int i = 0; i < 2; i++) senders[i] = test_thread_start(send_while_changing, object);
  WAIT_UNTIL(SHARED_LOAD(sender_rounds) > 0);
  for (int i = 1; i < 3000; i++) {
    class_addMethod(changing, numbered_selector(i), (IMP)answer_3, "i@:");
    SHARED_STORE(published, i + 1);
    class_replaceMethod(changing, numbered_selector(0), (IMP)(i % 2 ? answer_2 : answer_1), "i@:");
    CHECK_EQ(ask(object, numbered_selector(0)), 1 + i % 2);
  }
  SHARED_STORE(published, 0);
  for (int i = 0; i < 2; i++) test_thread_join(senders[i]);
  objc_release(object);
}

TEST(small_objects) {
  Class cls = make_subclass([Top class], "Small");
  CHECK(objc_registerSmallObjectClass_np(cls, 1));
  CHECK(!objc_registerSmallObjectClass_np(cls, 1));
  CHECK(!objc_registerSmallObjectClass_np(cls, OBJC_SMALL_OBJECT_MASK + 1));
  id object = small_object(42);
  CHECK(object_getClass(object) == cls && [object self] == object && !object_isClass(object));
  CHECK([object respondsToSelector:@selector(number)]);
  CHECK(object_setClass(object, [Top class]) == cls && object_getClass(object) == cls);
  CHECK(!object_addMethod_np(object, @selector(number), (IMP)answer_1, "i@:"));
}

TEST(shortcuts_for_common_messages_heed_overrides) {
  id object = objc_opt_new([Bottom class]);
  CHECK(objc_opt_self(object) == object && objc_opt_class(object) == [Bottom class]);
  CHECK(objc_opt_class([Bottom class]) == [Bottom class]);
  CHECK(objc_opt_isKindOfClass(object, [Top class]) && !objc_opt_isKindOfClass(object, changing));
  CHECK(objc_opt_respondsToSelector(object, @selector(number)));
  CHECK(!objc_opt_respondsToSelector(object, @selector(classNumber)));
  object_addMethod_np(object, @selector(respondsToSelector:), (IMP)answer_1, NULL);
  CHECK(objc_opt_respondsToSelector(object, @selector(classNumber)));
  objc_release(object);
}

TEST(a_first_send_keeps_errno) {
  Class cls = make_subclass([Top class], "Fresh");
  errno = EDOM;
  objc_release([cls new]);
  CHECK_EQ(*(volatile int*)&errno, EDOM);
}

// Enough keys that some probe runs past the end of every size of cache.
TEST(caches_find_every_one_of_scattered_selectors) {
  uint64_t seed = 10;
  for (int round = 0; round < 40; round++) {
    char name[32];
    snprintf(name, sizeof name, "Scattered%d", round);
    id object = [make_subclass([Tracked class], name) new];
    SEL chosen[64];
    for (int i = 0; i < 64; i++) {
      chosen[i] = numbered_selector(i + 64 * (int)(test_random(&seed) % 100));
      CHECK(!class_respondsToSelector(object_getClass(object), chosen[i]));
      class_addMethod(object_getClass(object), chosen[i], i % 2 ? (IMP)answer_2 : (IMP)answer_1,
                      "i@:");
      for (int known = 0; known <= i; known++) CHECK_EQ(ask(object, chosen[known]), 1 + known % 2);
    }
    objc_release(object);
  }
}
