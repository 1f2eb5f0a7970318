// What happens when a method is missing or has other types, and lookups that give slots.
#include <errno.h>
#include <objc/hooks.h>
#include <string.h>

#include "answers.h"
#include "tracked.h"

struct objc_slot* objc_slot_lookup_super(struct objc_super* super, SEL selector);
struct objc_slot2* objc_slot_lookup_super2(struct objc_super* super, SEL selector);

@protocol Missing
- (int)missing;
@end

static int resolutions;

@interface Resolving : Tracked
@end

@implementation Resolving
- (int)present {
  return 7;
}
+ (BOOL)resolveInstanceMethod:(SEL)selector {
  resolutions++;
  if (strncmp(sel_getName(selector), "lazy", 4) == 0) {
    class_addMethod(self, selector, (IMP)answer_1, "i@:");
  }
  // What counts is whether the method is there afterwards.
  return [super resolveInstanceMethod:selector];
}
+ (BOOL)resolveClassMethod:(SEL)selector {
  resolutions++;
  if (strncmp(sel_getName(selector), "lazy", 4) != 0) return [super resolveClassMethod:selector];
  return class_addMethod(object_getClass(self), selector, (IMP)answer_2, "i@:");
}
@end

TEST(a_class_resolves_its_methods_once) {
  id object = [Resolving new];
  for (int cached = 0; cached < 2; cached++) {
    CHECK_EQ(ask(object, sel_registerName("lazy")), 1);
    CHECK_EQ(ask([Resolving class], sel_registerName("lazy")), 2);
  }
  CHECK_EQ(resolutions, 2);
  CHECK([object respondsToSelector:sel_registerName("lazy2")]);
  CHECK([Resolving instancesRespondToSelector:sel_registerName("lazy3")]);
  CHECK([Resolving respondsToSelector:sel_registerName("lazy4")]);
  CHECK(![object respondsToSelector:@selector(missing)]);
  CHECK(![Resolving respondsToSelector:@selector(missing)]);
  objc_release(object);
}

static id target;
static int proxy_calls, forward_calls;
static const char* forwarded_types;

static id give_target(id receiver, SEL selector) {
  proxy_calls++;
  return target;
}

static IMP alternate(id receiver, SEL selector) {
  forwarded_types = sel_getType_np(selector);
  if (!receiver) return NULL;
  return (IMP)(++forward_calls % 2 ? answer_1 : answer_2);
}

static int is_target(id self, SEL selector) { return self == target; }

TEST(a_miss_asks_the_proxy_hook_and_then_the_forwarder_every_time) {
  id (*old_proxy)(id, SEL) = objc_proxy_lookup;
  IMP (*old_forwarder)(id, SEL) = __objc_msg_forward2;
  objc_proxy_lookup = give_target;
  __objc_msg_forward2 = alternate;
  id<Missing> object = (id)[Tracked new];
  for (int i = 0; i < 4; i++) CHECK_EQ([object missing], 1 + i % 2);
  CHECK_EQ(proxy_calls, 4);
  CHECK_STR(forwarded_types, sizeof(id) == 8 ? "i16@0:8" : "i8@0:4");
  CHECK(objc_msg_lookup(object, @selector(missing)) == (IMP)answer_1);
  CHECK(class_getMethodImplementation([Tracked class], @selector(missing)));
  CHECK(!class_respondsToSelector([Tracked class], @selector(missing)));
  CHECK(!objc_get_slot2([Tracked class], @selector(missing), NULL));

  id receiver = object;
  uint64_t version = 1;
  CHECK(objc_slot_lookup_version(&receiver, @selector(missing), &version)->method == (IMP)answer_2);
  CHECK_EQ(version, 0);

  target = [Tracked new];
  object_addMethod_np(target, @selector(missing), (IMP)is_target, NULL);
  CHECK_EQ([object missing], 1);
  CHECK(objc_msg_lookup2(&receiver, @selector(missing)) == (IMP)is_target && receiver == target);
  CHECK_EQ(forward_calls, 6);
  objc_release(target);
  objc_release(object);
  objc_proxy_lookup = old_proxy;
  __objc_msg_forward2 = old_forwarder;
}

#ifdef __GNUSTEP_MSGSEND__
typedef struct {
  long long numbers[4];
} Large;

static Large give_large(id self, SEL selector, double number) {
  return (Large){{0, 0, 0, (long long)number}};
}

static IMP forward_if_told_whom(id receiver, SEL selector) {
  if (!receiver) return NULL;
  return sel_isEqual(selector, @selector(missing)) ? (IMP)answer_3 : (IMP)give_large;
}

TEST(a_kept_imp_forwards_once_it_has_a_receiver) {
  IMP (*old_forwarder)(id, SEL) = __objc_msg_forward2;
  id object = [Tracked new];
  SEL missing = @selector(missing), large = sel_registerName("large:");
  IMP before_hook = objc_msg_lookup(object, missing);
  __objc_msg_forward2 = forward_if_told_whom;
  IMP kept = class_getMethodImplementation([Tracked class], missing);
  CHECK_EQ(((int (*)(id, SEL))before_hook)(object, missing), 3);
  CHECK_EQ(((int (*)(id, SEL))kept)(object, missing), 3);
  CHECK_EQ(((int (*)(id, SEL))kept)(nil, missing), 0);

  IMP stret = class_getMethodImplementation_stret([Tracked class], large);
  CHECK_EQ(((Large(*)(id, SEL, double))stret)(object, large, 8.0).numbers[3], 8);
  SEL typed = sel_registerTypedName_np("large:", "{?=[4q]}@:d");
  stret = class_getMethodImplementation([Tracked class], typed);
  CHECK_EQ(((Large(*)(id, SEL, double))stret)(object, typed, 9.0).numbers[3], 9);
  stret = class_getMethodImplementation([Tracked class], large);
  CHECK_EQ(((Large(*)(id, SEL, double))stret)(object, large, 7.0).numbers[3], 7);

  Class cls = make_subclass([Resolving class], "AlwaysForwards");
  class_addMethod(cls, @selector(present), kept, NULL);
  object_setClass(object, cls);
  __objc_msg_forward2 = alternate;
  forward_calls = 0;
  CHECK_EQ(ask(object, @selector(present)), 1);
  __objc_msg_forward2 = old_forwarder;
  objc_release(object);
}

TEST(or_finds_the_method_that_its_receiver_has) {
  IMP kept = class_getMethodImplementation([Tracked class], @selector(present));
  id object = [Resolving new];
  CHECK_EQ(((int (*)(id, SEL))kept)(object, @selector(present)), 7);
  objc_release(object);
}
#else
SKIPPED_TEST(a_kept_imp_forwards, "without messengers, only a lookup forwards")
#endif

FATAL_TEST(a_kept_imp_with_no_forwarder, "Tracked missing.: unrecognized selector") {
  IMP kept = class_getMethodImplementation([Tracked class], @selector(missing));
  ((int (*)(id, SEL))kept)([Tracked new], @selector(missing));
}

static IMP refuse(id receiver, SEL selector) { @throw [Tracked class]; }

static struct objc_slot* never_asked(id receiver, SEL selector) {
  CHECK(false);
  return NULL;
}

static void check_forwarder_throws(id (*use)(id), id object) {
  @try {
    use(object);
    CHECK(false);
  } @catch (id exception) {
    CHECK(exception == [Tracked class]);
  }
}

static id send_missing(id object) { return [object missing] ? object : nil; }

TEST(the_forwarder_may_throw_and_hears_of_a_foundations_zombies) {
  IMP (*old_forwarder)(id, SEL) = __objc_msg_forward2;
  id object = [Tracked new];
  __objc_msg_forward2 = refuse;
  __objc_msg_forward3 = never_asked;
  check_forwarder_throws(send_missing, object);
  CHECK(objc_release_fast_no_destroy_np(object));
  object_setClass(object, make_subclass(Nil, "Zombie"));
  id (*volatile retain)(id) = objc_retain;
  check_forwarder_throws(retain, object);
  __objc_msg_forward2 = old_forwarder;
  object_dispose(object);
}

static IMP choose_third(Class cls, SEL selector, struct objc_slot2* found) {
  CHECK(found->method == class_getMethodImplementation(cls, @selector(present)));
  return (IMP)answer_3;
}

static struct objc_slot* choose_second(Class cls, SEL selector, struct objc_slot* found) {
  found->method = (IMP)answer_2;
  return found;
}

TEST(hooks_decide_about_other_types) {
  id object = [Resolving new];
  SEL mistyped = sel_registerTypedName_np("present", "d@:");
  _objc_selector_type_mismatch = choose_second;
  CHECK_EQ(ask(object, mistyped), 2);
  _objc_selector_type_mismatch2 = choose_third;
  CHECK_EQ(ask(object, mistyped), 3);
  CHECK_EQ(ask(object, @selector(present)), 7);
  objc_release(object);
}

OUTPUT_TEST(other_types_get_a_warning, "Resolving present. is sent with the types d@:") {
  id object = [Resolving new];
  CHECK_EQ(ask(object, sel_registerTypedName_np("present", "d@:")), 7);
  objc_release(object);
}

OUTPUT_TEST(types_that_are_passed_alike_get_none, "^1 passed") {
  Class cls = make_subclass([BatonObject class], "Lenient");
  class_addMethod(cls, sel_registerName("take:"), (IMP)answer_1, "i@:r^v");
  class_addMethod(cls, sel_registerName("vague"), (IMP)answer_2, "");
  id object = [cls new];
  CHECK_EQ(ask(object, sel_registerTypedName_np("take:", "I@:r*")), 1);
  CHECK_EQ(ask(object, sel_registerTypedName_np("take:", "")), 1);
  CHECK_EQ(ask(object, sel_registerTypedName_np("vague", "i@:")), 2);
  objc_release(object);
}

static IMP never_told(Class cls, SEL selector, struct objc_slot2* found) {
  CHECK(false);
  return NULL;
}

LONE_TEST(empty_types_say_as_little_as_null_ones) {
  _objc_selector_type_mismatch2 = never_told;
  SEL name = sel_registerTypedName_np("present", "");
  CHECK(name == @selector(present) && !sel_getType_np(name));
  Class cls = make_subclass([Resolving class], "Vague");
  Resolving* object = [cls new];
  CHECK_EQ(ask(object, name), 7);
  CHECK(class_addMethod(cls, name, (IMP)answer_1, ""));
  CHECK_EQ([object present], 1);
  CHECK_STR(method_getTypeEncoding(class_getInstanceMethod(cls, name)), "");
  CHECK(!class_replaceMethod(cls, @selector(missing), (IMP)answer_2, ""));
  CHECK_EQ([(id<Missing>)object missing], 2);
  CHECK(object_addMethod_np(object, name, (IMP)answer_3, ""));
  CHECK_EQ([object present], 3);
  CHECK_EQ(sel_copyTypes_np("present", NULL, 0), 1);

  SEL typed = sel_registerTypedName_np("typed", "i@:");
  CHECK(class_addMethod(cls, typed, (IMP)answer_1, ""));
  CHECK_STR(method_getTypeEncoding(class_getInstanceMethod(cls, typed)), "i@:");

  Protocol* protocol = objc_allocateProtocol("Vague");
  protocol_addMethodDescription(protocol, name, "", YES, YES);
  objc_registerProtocol(protocol);
  CHECK(sel_isEqual(protocol_getMethodDescription(protocol, name, YES, YES).name,
                    sel_registerTypedName_np("present", "d@:")));
  objc_release(object);
}

TEST(registering_a_name_gives_its_literal) {
  CHECK(sel_registerName("onlyALiteral:") == @selector(onlyALiteral:));
  CHECK(sel_getUid("mutableCopy") == @selector(mutableCopy));
  CHECK(sel_registerName("release") == @selector(release));
}

TEST(types_choose_between_methods_of_one_name) {
  Class base = make_subclass([BatonObject class], "TakesInt");
  Class heir = make_subclass(base, "TakesDouble");
  SEL name = sel_registerName("take:");
  class_addMethod(base, name, (IMP)answer_1, "i@:i");
  class_addMethod(heir, name, (IMP)answer_2, "i@:d");
  id object = [heir new];
  CHECK_EQ(ask(object, sel_registerTypedName_np("take:", "i@:i")), 1);
  CHECK_EQ(ask(object, sel_registerTypedName_np("take:", "i@:d")), 2);
  CHECK_EQ(ask(object, name), 2);
  objc_release(object);
}

TEST(a_slot_is_a_method_and_every_change_moves_the_version) {
  Class base = make_subclass([BatonObject class], "Slotted");
  Class cls = make_subclass(base, "SlottedHeir");
  SEL name = sel_registerName("slotted");
  class_addMethod(base, name, (IMP)answer_1, "i@:");
  id object = [cls new];
  uint64_t version = 0;
  Method method = (Method)objc_get_slot2(cls, name, &version);
  CHECK(method == class_getInstanceMethod(cls, name));
  CHECK((Method)objc_slot_lookup_version(&object, name, &version) == method);
  CHECK(version == objc_method_cache_version);

  struct objc_super super = {object, base};
  CHECK(objc_slot_lookup_super2(&super, name)->method == (IMP)answer_1);
  CHECK(objc_slot_lookup_super(&super, name)->method == (IMP)answer_1);
  CHECK(objc_msg_lookup_super(&super, name) == (IMP)answer_1);
  CHECK(objc_msg_lookup_sender(&object, name, nil)->method == (IMP)answer_1);
  CHECK(objc_get_slot(cls, name)->method == (IMP)answer_1);
  CHECK_STR(objc_get_slot(cls, name)->types, "i@:");

#define CHECK_MOVES_VERSION(change)    \
  version = objc_method_cache_version; \
  change;                              \
  CHECK(objc_method_cache_version > version)
  CHECK_MOVES_VERSION(method_setImplementation(method, (IMP)answer_2));
  CHECK_MOVES_VERSION(class_replaceMethod(base, name, (IMP)answer_3, "i@:"));
  CHECK_MOVES_VERSION(class_addMethod(cls, name, (IMP)answer_1, "i@:"));
  CHECK_MOVES_VERSION(method_exchangeImplementations(method, class_getInstanceMethod(cls, name)));
  CHECK_MOVES_VERSION(object_addMethod_np(object, name, (IMP)answer_2, "i@:"));
  CHECK_MOVES_VERSION(objc_release(object));
  CHECK_MOVES_VERSION(class_setSuperclass(cls, [BatonObject class]));
  CHECK_MOVES_VERSION(objc_disposeClassPair(cls));
}

static IMP no_tracing(id receiver, SEL selector, IMP imp, int is_return, void* result) {
  return NULL;
}

TEST(tracing_is_refused) {
  CHECK_EQ(objc_registerTracingHook(@selector(present), no_tracing), ENOTSUP);
}

FATAL_TEST(an_unresolved_message, "Resolving missing.: unrecognized selector") {
  [(id<Missing>)[Resolving new] missing];
}
