// Once a method has been inlined and has run, whatever changes the meaning of the send still does.
#include <dlfcn.h>

#include "subjects.h"
#include "tracked.h"

#ifdef NARROW_GUARDS
// In the file with main(), a class without subclasses gets guards with room for one class. The
// harness's own main() is the one that is linked.
__attribute__((weak)) int main(void) { return 1; }
#endif

static Method method_of(Class cls, SEL selector) { return class_getInstanceMethod(cls, selector); }

static Class new_subclass(Class superclass) {
  static char name[] = "Made@";
  name[4]++;
  return make_subclass(superclass, name);
}

SUBJECT(Parent, overridden)

@interface Child : Parent
@end

@implementation Child
- (int)overridden {
  return [super overridden] + 1;
}
@end

TEST(an_override_in_a_subclass) {
  id parent = [Parent new];
  WARM(parent, overridden);
  id child = [Child new];
  CHECK_ANSWERS(child, overridden, 2);
  WARM(parent, overridden);
}

SUBJECT(Popular, inherited)

// More classes than a guard has places.
TEST(overrides_among_many_subclasses) {
  id objects[48];
  WARM([Popular new], inherited);
  for (int i = 0; i < 48; i++) {
    Class cls = new_subclass([Popular class]);
    if (i % 2) CHECK(class_addMethod(cls, @selector(inherited), (IMP)two, "i@:"));
    objects[i] = [cls new];
    CHECK_ANSWERS(objects[i], inherited, 1 + i % 2);
  }
  for (int i = 0; i < 48; i++) CHECK_ANSWERS(objects[i], inherited, 1 + i % 2);
  method_setImplementation(method_of([Popular class], @selector(inherited)), (IMP)two);
  for (int i = 0; i < 48; i++) CHECK_ANSWERS(objects[i], inherited, 2);
}

SUBJECT(Extended, extended)

TEST(a_category_that_is_loaded_later) {
  id object = [Extended new];
  WARM(object, extended);
  CHECK(dlopen(CATEGORY, RTLD_NOW));
  CHECK_ANSWERS(object, extended, 2);
}

SUBJECT(Swizzled, swizzled)

TEST(setting_an_implementation_and_restoring_it) {
  id object = [Swizzled new];
  WARM(object, swizzled);
  Method method = method_of([Swizzled class], @selector(swizzled));
  const IMP original = method_setImplementation(method, (IMP)two);
  CHECK_ANSWERS(object, swizzled, 2);
  method_setImplementation(method, original);
  WARM(object, swizzled);
}

SUBJECT(Exchanged, exchanged)

@implementation Exchanged (Other)
- (int)other {
  return sel_isEqual(_cmd, @selector(other)) ? 2 : 3;
}
@end

HOT static int send_other(Exchanged* object) { return [object other]; }

TEST(exchanging_two_inlined_methods) {
  id object = [Exchanged new];
  Method first = method_of([Exchanged class], @selector(exchanged));
  Method second = method_of([Exchanged class], @selector(other));
  for (int round = 0; round < 2; round++) {
    WARM(object, exchanged);
    CHECK_ANSWERS(object, other, 2);
    method_exchangeImplementations(first, second);
    CHECK_ANSWERS(object, exchanged, 3);
    CHECK_ANSWERS(object, other, 1);
    method_exchangeImplementations(first, second);
  }
}

SUBJECT(Grandparent, added)

TEST(adding_a_method_between_the_class_and_the_one_it_inherits_from) {
  Class middle = new_subclass([Grandparent class]);
  id object = [new_subclass(middle) new];
  WARM(object, added);
  CHECK(class_addMethod(middle, @selector(added), (IMP)two, "i@:"));
  CHECK_ANSWERS(object, added, 2);
  WARM([Grandparent new], added);
}

SUBJECT(Replaced, replaced)

TEST(replacing_a_method) {
  id object = [Replaced new];
  WARM(object, replaced);
  CHECK(class_replaceMethod([Replaced class], @selector(replaced), (IMP)two, "i@:"));
  CHECK_ANSWERS(object, replaced, 2);
}

SUBJECT(Changeling, changed)

HOT static int send_around_a_change(Changeling* object, Class cls) {
  const int before = [object changed];
  object_setClass(object, cls);
  return 10 * before + [object changed];
}

TEST(changing_the_class_of_an_object) {
  id object = [Changeling new];
  Class observed = new_subclass([Changeling class]);
  CHECK(class_addMethod(observed, @selector(changed), (IMP)two, "i@:"));
  WARM(object, changed);
  CHECK_EQ(send_around_a_change(object, observed), 12);
  CHECK_EQ(send_around_a_change(object, [Changeling class]), 21);
  WARM(object, changed);
}

SUBJECT(Mortal, disposed)

TEST(a_new_class_at_the_address_of_a_disposed_one) {
  bool was_reused = false;
  for (int attempt = 0; attempt < 100 && !was_reused; attempt++) {
    Class old = make_subclass([Mortal class], "Brief");
    id object = [old new];
    WARM(object, disposed);
    [object release];
    objc_disposeClassPair(old);

    Class fresh = make_subclass([Mortal class], "Brief");
    was_reused = fresh == old;
    CHECK(class_addMethod(fresh, @selector(disposed), (IMP)two, "i@:"));
    object = [fresh new];
    CHECK_ANSWERS(object, disposed, 2);
    [object release];
    objc_disposeClassPair(fresh);
  }
  CHECK(was_reused);
}

SUBJECT(Tiny, tiny)

TEST(nil_and_small_objects) {
  CHECK_ANSWERS(nil, tiny, 0);
  WARM([Tiny new], tiny);
  CHECK_ANSWERS(nil, tiny, 0);
  Class small = new_subclass([Tiny class]);
  CHECK(objc_registerSmallObjectClass_np(small, 1));
  CHECK_ANSWERS(small_object(0), tiny, 1);
  CHECK(class_addMethod(small, @selector(tiny), (IMP)two, "i@:"));
  CHECK_ANSWERS(small_object(5), tiny, 2);
}

static int setting;
static bool is_initializing, is_second_thread_sending;

@interface Lazy : BatonObject
+ (int)setting;
@end

HOT static int send_setting(void) { return [Lazy setting]; }

@implementation Lazy
+ (void)initialize {
  // These sends must not let another thread's through.
  for (int i = 0; i < 3; i++) CHECK_EQ(send_setting(), 0);
  SHARED_STORE(is_initializing, true);
  WAIT_UNTIL(SHARED_LOAD(is_second_thread_sending));
  for (int i = 0; i < 100; i++) test_yield();
  setting = 7;
}
+ (int)setting {
  note_site();
  return setting;
}
@end

static void send_during_initialize(void* unused) {
  WAIT_UNTIL(SHARED_LOAD(is_initializing));
  SHARED_STORE(is_second_thread_sending, true);
  CHECK_EQ(send_setting(), 7);
}

TEST(initialize_runs_first) {
  TestThread* second = test_thread_start(send_during_initialize, NULL);
  for (int i = 0; i < 3; i++) CHECK_EQ(send_setting(), 7);
  CHECK_EQ(ran_a_copy_of([Lazy class], @selector(setting)), expects_inlining());
  test_thread_join(second);
}
