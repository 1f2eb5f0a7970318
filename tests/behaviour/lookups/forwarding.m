// Without messengers, a lookup does the work of a method that is _objc_msgForward.
#include <objc/hooks.h>

#include "answers.h"
#include "tracked.h"

@interface Hollow : Tracked
@end
@implementation Hollow
- (int)number {
  return 7;
}
- (id)retain {
  return nil;
}
@end

static IMP give_two(id receiver, SEL selector) { return (IMP)answer_2; }
static id give_receiver(id self, SEL selector) { return self; }
static IMP give_identity(id receiver, SEL selector) { return (IMP)give_receiver; }
static id no_proxy(id receiver, SEL selector) { return nil; }

static void check_each_lookup_gives(id object, IMP code) {
  SEL selector = @selector(number);
  struct objc_super super = {object, [Hollow class]};
  for (int cached = 0; cached < 2; cached++) {
    CHECK(objc_msg_lookup(object, selector) == code);
    CHECK(objc_msg_lookup2(&object, selector) == code);
    CHECK(objc_msg_lookup_sender(&object, selector, nil)->method == code);
    CHECK(objc_slot_lookup_version(&object, selector, NULL)->method == code);
    CHECK(objc_msg_lookup_super(&super, selector) == code);
  }
}

TEST(each_lookup_follows_a_method_that_comes_to_forward_and_back) {
  IMP (*const old_hook)(id, SEL) = __objc_msg_forward2;
  __objc_msg_forward2 = give_two;
  id object = [Hollow new];
  Method method = class_getInstanceMethod([Hollow class], @selector(number));
  const IMP own = method_getImplementation(method);
  check_each_lookup_gives(object, own);
  const struct objc_slot* in_use = objc_msg_lookup_sender(&object, @selector(number), nil);
  method_setImplementation(method, _objc_msgForward);
  // A send that is under way must not find it there.
  CHECK(in_use->method == own);
  check_each_lookup_gives(object, (IMP)answer_2);
  method_setImplementation(method, own);
  check_each_lookup_gives(object, own);
  __objc_msg_forward2 = old_hook;
}

TEST(the_runtimes_own_messages_are_forwarded) {
  IMP (*const old_hook)(id, SEL) = __objc_msg_forward2;
  __objc_msg_forward2 = give_identity;
  id object = [Hollow new];
  id (*volatile retain)(id) = objc_retain;
  CHECK(retain(object) == nil);
  class_replaceMethod([Hollow class], @selector(retain), _objc_msgForward, NULL);
  CHECK(retain(object) == object);
  CHECK([object performSelector:sel_registerName("missing")] == object);
  __objc_msg_forward2 = old_hook;
}

static id deallocated;
static void note_dealloc(id self, SEL selector) { deallocated = self; }
static IMP give_dealloc(id receiver, SEL selector) { return (IMP)note_dealloc; }

TEST(dealloc_is_forwarded) {
  IMP (*const old_hook)(id, SEL) = __objc_msg_forward2;
  __objc_msg_forward2 = give_dealloc;
  Class cls = make_subclass([BatonObject class], "ForwardsDealloc");
  CHECK(class_addMethod(cls, sel_registerName("dealloc"), _objc_msgForward, "v@:"));
  for (int cached = 0; cached < 2; cached++) {
    id object = [cls new];
    objc_release(object);
    CHECK(deallocated == object);
  }
  __objc_msg_forward2 = old_hook;
}

// As Foundation has both hooks.
LONE_TEST(the_code_of_a_missing_method_is_the_hooks) {
  objc_proxy_lookup = no_proxy;
  __objc_msg_forward2 = give_two;
  CHECK(class_getMethodImplementation([Tracked class], @selector(number)) == (IMP)answer_2);
}
