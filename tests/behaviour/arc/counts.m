// Retain and release, and when they become messages.
#include "overriding.h"
#include "sending.h"

typedef id (*volatile Step)(id);

TEST(counts_are_exact) {
  id object = [Tracked new];
  for (int i = 1; i <= 1000; i++) {
    CHECK_EQ([object retainCount], i);
    CHECK(objc_retain(object) == object);
  }
  for (int i = 1000; i >= 0; i--) {
    CHECK_EQ(take_deaths(), 0);
    CHECK_EQ(count_of(object), i + 1);
    objc_release(object);
  }
  CHECK_EQ(take_deaths(), 1);
}

TEST(a_count_outgrows_the_owners_field) {
  enum { MANY = (1 << 22) + 5 };
  id object = [Tracked new];
  for (int i = 0; i < MANY; i++) objc_retain(object);
  CHECK_EQ(count_of(object), MANY + 1);
  for (int i = 0; i < MANY; i++) objc_release(object);
  CHECK_EQ(count_of(object), 1);
  objc_release(object);
  CHECK_EQ(take_deaths(), 1);
}

TEST(what_has_no_count_comes_back_unchanged) {
  int captured = 1;
  id things[] = {nil, small_object(7), [Tracked class], object_getClass([Tracked class]), (id) ^ {},
                 (id) ^ {CHECK(captured);
}
}
;
Step steps[] = {objc_retain,
                objc_autorelease,
                objc_retainAutorelease,
                objc_retain_fast_np,
                objc_autoreleaseReturnValue,
                objc_retainAutoreleaseReturnValue,
                objc_retainAutoreleasedReturnValue,
                objc_claimAutoreleasedReturnValue,
                objc_unsafeClaimAutoreleasedReturnValue};
for (size_t i = 0; i < sizeof things / sizeof *things; i++) {
  for (size_t j = 0; j < sizeof steps / sizeof *steps; j++) {
    CHECK(steps[j](things[i]) == things[i]);
  }
  objc_release(things[i]);
  objc_release_fast_np(things[i]);
  CHECK(!objc_release_fast_no_destroy_np(things[i]));
  CHECK_EQ(pooled(), 0);
}
}

TEST(store_strong) {
  id slot = nil;
  id object = [Tracked new];
  objc_storeStrong(&slot, object);
  objc_release(object);
  objc_storeStrong(&slot, object);
  CHECK(slot == object);
  CHECK_EQ(count_of(object), 1);
  objc_storeStrong(&slot, nil);
  CHECK(slot == nil);
  CHECK_EQ(take_deaths(), 1);
}

static void try_to_revive(id self) {
  CHECK_EQ(count_of(self), 0);
  CHECK(objc_retain(self) == self);
  objc_retain_fast_np(self);
  CHECK_EQ(count_of(self), 0);
  for (int i = 0; i < 3; i++) objc_release(self);
  CHECK(!objc_release_fast_no_destroy_np(self));
  @autoreleasepool {
    objc_retainAutorelease(self);
  }
  CHECK_EQ(count_of(self), 0);
}

TEST(counting_does_nothing_during_dealloc) {
  objc_release(new_dying_with(try_to_revive));
  Tracked* overriding = [Overriding new];
  overriding->on_dealloc = try_to_revive;
  objc_release(overriding);
  CHECK_EQ(take_deaths(), 2);
}

TEST(a_last_release_can_leave_dealloc_to_the_caller) {
  Class classes[] = {[Tracked class], [Overriding class]};
  for (int i = 0; i < 2; i++) {
    id object = [classes[i] new];
    id weak;
    objc_initWeak(&weak, object);
    forget_calls();
    objc_retain_fast_np(object);
    CHECK(!objc_release_fast_no_destroy_np(object));
    CHECK(objc_release_fast_no_destroy_np(object));
    CHECK(objc_loadWeakRetained(&weak) == nil);
    CHECK_EQ(retains + releases + take_deaths(), 0);
    [object dealloc];
    CHECK_EQ(take_deaths(), 1);
    objc_destroyWeak(&weak);
  }
}

TEST(overrides_are_called_exactly_once) {
  id object = [Overriding new];
  forget_calls();
  @autoreleasepool {
    objc_autorelease(objc_retain(object));
    objc_retainAutorelease(object);
    objc_autoreleaseReturnValue([object retain]);
    objc_retainAutoreleaseReturnValue(object);
    [[object retain] autorelease];
    send_to(send_to(object, @selector(retain)), @selector(autorelease));
    id (*send)(id, SEL) = (id(*)(id, SEL))objc_msg_lookup(object, @selector(autorelease));
    send([object retain], @selector(autorelease));
    CHECK_EQ(retains, 7);
    CHECK_EQ(autoreleases, 7);
    CHECK_EQ(pooled(), 7);
  }
  CHECK_EQ(releases, 7);
  objc_release(object);
  CHECK_EQ(take_deaths(), 1);
}

static id give_substitute(id self, SEL selector) { return [Tracked class]; }

TEST(what_an_override_returns_is_passed_on) {
  Class cls = make_subclass([Tracked class], "Substituting");
  class_addMethod(cls, @selector(retain), (IMP)give_substitute, NULL);
  class_addMethod(cls, @selector(autorelease), (IMP)give_substitute, NULL);
  id object = [cls new];
  Step steps[] = {objc_retain, objc_autorelease};
  CHECK(steps[0](object) == [Tracked class] && steps[1](object) == [Tracked class]);
  objc_release(object);
  CHECK_EQ(take_deaths(), 1);
}

static id counting_retain(id self, SEL selector) {
  retains++;
  return objc_retain_fast_np(self);
}

static int messages_in_a_retain(id object) {
  forget_calls();
  objc_release(objc_retain(object));
  return retains;
}

TEST(a_late_override_reaches_subclasses_but_no_superclass) {
  Class top = make_subclass([Tracked class], "Top");
  Class middle = make_subclass(top, "Middle");
  id objects[] = {[top new], [middle new], [make_subclass(middle, "Leaf") new]};
  for (int i = 0; i < 3; i++) CHECK_EQ(messages_in_a_retain(objects[i]), 0);
  CHECK(class_addMethod(middle, @selector(retain), (IMP)counting_retain, NULL));
  for (int i = 0; i < 3; i++) CHECK_EQ(messages_in_a_retain(objects[i]), i > 0);

  // The marker speaks only for the methods of the class that has it.
  SEL marker = sel_registerName("_ARCCompliantRetainRelease");
  class_addMethod(object_getClass(objects[2]), marker, (IMP)give_substitute, NULL);
  CHECK_EQ(messages_in_a_retain(objects[2]), 1);
  class_addMethod(middle, marker, (IMP)give_substitute, NULL);
  for (int i = 0; i < 3; i++) CHECK_EQ(messages_in_a_retain(objects[i]), 0);
  for (int i = 0; i < 3; i++) objc_release(objects[i]);
  CHECK_EQ(take_deaths(), 3);
}

TEST(swizzling_the_root_retain_is_noticed) {
  id object = [Tracked new];
  Method method = class_getInstanceMethod([Tracked class], @selector(retain));
  IMP original = method_setImplementation(method, (IMP)counting_retain);
  CHECK_EQ(messages_in_a_retain(object), 1);
  method_setImplementation(method, original);
  CHECK_EQ(messages_in_a_retain(object), 0);
  objc_release(object);
  CHECK_EQ(take_deaths(), 1);
}

static void dispose_quietly(id self, SEL selector) { object_dispose(self); }

TEST(a_late_dealloc_or_destructor_reaches_subclasses) {
  Class base = make_subclass([Tracked class], "LateBase");
  Class heir = make_subclass(base, "LateHeir");
  for (int cached = 0; cached < 2; cached++) objc_release([heir new]);
  CHECK_EQ(take_deaths(), 2);
  class_addMethod(base, @selector(dealloc), (IMP)dispose_quietly, NULL);
  objc_release([heir new]);
  CHECK_EQ(take_deaths(), 0);
  forget_calls();
  class_addMethod(base, sel_registerName(".cxx_destruct"), (IMP)counting_retain, NULL);
  objc_release([heir new]);
  CHECK_EQ(retains, 1);
}

TEST(a_change_of_class_changes_who_counts) {
  id object = class_createInstance([Tracked class], sizeof(void*));
  objc_retain(object);
  object_setClass(object, [Overriding class]);
  CHECK_EQ(messages_in_a_retain(object), 1);
  object_setClass(object, [Tracked class]);
  CHECK_EQ(messages_in_a_retain(object), 0);
  object_addMethod_np(object, @selector(retain), (IMP)counting_retain, NULL);
  CHECK_EQ(messages_in_a_retain(object), 1);
  CHECK_EQ(count_of(object), 2);
  objc_release(object);
  objc_release(object);
  CHECK_EQ(take_deaths(), 1);
}

TEST(a_class_without_any_method_is_counted_and_freed) {
  id object = class_createInstance(make_subclass(Nil, "Bare"), 0);
  id weak;
  objc_initWeak(&weak, object);
  @autoreleasepool {
    CHECK_EQ(count_of(objc_retainAutorelease(object)), 2);
  }
  objc_release(object);
  CHECK(objc_loadWeakRetained(&weak) == nil);
  objc_destroyWeak(&weak);
}
