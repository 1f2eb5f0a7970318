// However an -autorelease override is reached, and however it ends, it is entered once.
#include <stdio.h>

#include "sending.h"
#include "tracked.h"

#define AUTORELEASE @selector(autorelease)

typedef id (*Override)(id, SEL);

static int entries;

// As NSAutoreleasePool does.
@interface Collector : Tracked
@end
@implementation Collector
+ (void)addObject:(id)object {
  objc_autorelease(object);
}
@end

@interface ToSuper : Tracked
@end
@implementation ToSuper
- (id)autorelease {
  entries++;
  return [super autorelease];
}
@end

@interface ToRuntime : Tracked
@end
@implementation ToRuntime
- (id)autorelease {
  entries++;
  return objc_autorelease(self);
}
@end

@interface ToPool : Tracked
@end
@implementation ToPool
@end
@implementation ToPool (Overriding)
- (id)autorelease {
  entries++;
  [Collector addObject:self];
  return self;
}
@end

static void check_call(IMP code, Class cls, int expected_entries) {
  entries = 0;
  take_deaths();
  @autoreleasepool {
    id object = [cls new];
    CHECK(((Override)code)(object, AUTORELEASE) == object);
    CHECK_EQ(take_deaths(), 0);
  }
  CHECK_EQ(entries, expected_entries);
  CHECK_EQ(take_deaths(), 1);
}

static id by_runtime(id self, SEL selector) { return objc_autorelease(self); }

#ifdef __GNUSTEP_MSGSEND__
static id by_invocation(id self, SEL selector) {
  Method method = class_getInstanceMethod(object_getClass(self), selector);
  return ((id(*)(id, Method))method_invoke)(self, method);
}

static id by_super_send(id self, SEL selector) {
  struct objc_super super = {self, object_getClass(self)};
  return ((id(*)(struct objc_super*, SEL))objc_msgSendSuper)(&super, selector);
}
#endif

static void check_every_way(Class cls, int expected_entries) {
  id object = [cls new];
  for (int cached = 0; cached < 2; cached++) {
    IMP code = method_getImplementation(class_getInstanceMethod(cls, AUTORELEASE));
    CHECK(class_getMethodImplementation(cls, AUTORELEASE) == code);
    CHECK(objc_msg_lookup(object, AUTORELEASE) == code);
    CHECK(objc_msg_lookup2(&object, AUTORELEASE) == code);
    CHECK(objc_msg_lookup_super(&(struct objc_super){object, cls}, AUTORELEASE) == code);
    CHECK(objc_msg_lookup_sender(&object, AUTORELEASE, nil)->method == code);
    CHECK(objc_slot_lookup_version(&object, AUTORELEASE, NULL)->method == code);
    CHECK(objc_get_slot(cls, AUTORELEASE)->method == code);
    CHECK(objc_get_slot2(cls, AUTORELEASE, NULL)->method == code);
    check_call(code, cls, expected_entries);
    check_call((IMP)send_to, cls, expected_entries);
    check_call((IMP)by_runtime, cls, expected_entries);
#ifdef __GNUSTEP_MSGSEND__
    check_call((IMP)by_invocation, cls, expected_entries);
    check_call((IMP)by_super_send, cls, expected_entries);
#endif
  }
  objc_release(object);
}

TEST(a_compiled_override) {
  check_every_way([ToSuper class], 1);
  check_every_way([ToRuntime class], 1);
  check_every_way([ToPool class], 1);
  check_every_way(make_subclass([ToPool class], "Inheriting"), 1);
}

static Class overriding_class(IMP code) {
  static int made;
  char name[32];
  snprintf(name, sizeof name, "Overriding%d", made++);
  Class cls = make_subclass([Tracked class], name);
  CHECK(class_addMethod(cls, AUTORELEASE, code, "@@:"));
  return cls;
}

static int last_number;

#define DEFINE_OVERRIDE(number)                        \
  static id override_##number(id self, SEL selector) { \
    CHECK(sel_isEqual(selector, AUTORELEASE));         \
    last_number = number;                              \
    entries++;                                         \
    return objc_autorelease(self);                     \
  }
#define NAME_OVERRIDE(number) (IMP) override_##number,
#define TEN(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7) X(n##8) X(n##9)
#define FIFTY(X) TEN(X, 1) TEN(X, 2) TEN(X, 3) TEN(X, 4) TEN(X, 5)
FIFTY(DEFINE_OVERRIDE)

TEST(any_number_of_functions) {
  const IMP functions[] = {FIFTY(NAME_OVERRIDE)};
  for (int i = 0; i < 50; i++) {
    Class cls = overriding_class(functions[i]);
    check_every_way(cls, 1);
    CHECK_EQ(last_number, 10 + i);
    IMP kept = class_getMethodImplementation(cls, AUTORELEASE);
    CHECK(!imp_removeBlock(kept));
    CHECK(class_getMethodImplementation(overriding_class(functions[i]), AUTORELEASE) == kept);
    CHECK(class_getMethodImplementation(overriding_class(kept), AUTORELEASE) == kept);
  }
}

TEST(a_block_keeps_its_imp) {
  for (int i = 0; i < 3; i++) {
    IMP code = imp_implementationWithBlock(^(id self) {
      last_number = i;
      entries++;
      return objc_autorelease(self);
    });
    id block = imp_getBlock(code);
    Class cls = overriding_class(code);
    CHECK(class_getMethodImplementation(cls, AUTORELEASE) == code && imp_getBlock(code) == block);
    check_every_way(cls, 1);
    CHECK_EQ(last_number, i);
    CHECK(imp_removeBlock(code));
  }
}

static IMP original;

static id hook(id self, SEL selector) {
  entries += 10;
  return ((Override)original)(self, selector);
}

static void check_swizzle(Class cls, int own_entries) {
  Method method = class_getInstanceMethod(cls, AUTORELEASE);
  IMP before = method_getImplementation(method);
  original = method_setImplementation(method, (IMP)hook);
  CHECK(original == before);
  check_every_way(cls, 10 + own_entries);
  if (own_entries) check_call(original, cls, own_entries);
  method_setImplementation(method, original);
  CHECK(method_getImplementation(method) == before);
  check_every_way(cls, own_entries);
}

TEST(a_swizzle_and_its_original) {
  check_swizzle([ToRuntime class], 1);
  check_swizzle([Tracked class], 0);
}

static void hook_unless_hooked(Class cls, bool keeps_result) {
  IMP present = class_getMethodImplementation(cls, AUTORELEASE);
  if (present == (IMP)hook) return;
  IMP replaced = class_replaceMethod(cls, AUTORELEASE, (IMP)hook, "@@:");
  original = keeps_result && replaced ? replaced : present;
}

TEST(a_function_that_is_installed_over_itself) {
  for (int keeps_result = 0; keeps_result < 2; keeps_result++) {
    Class inheriting = make_subclass([ToRuntime class], keeps_result ? "Keeping" : "Dropping");
    const Class classes[] = {overriding_class((IMP)override_10), inheriting};
    for (int i = 0; i < 2; i++) {
      for (int installs = 0; installs < 3; installs++) {
        hook_unless_hooked(classes[i], keeps_result);
        check_every_way(classes[i], 11);
      }
    }
  }
}

@implementation ToSuper (Exchanging)
- (id)exchangedAutorelease {
  entries += 10;
  return [self exchangedAutorelease];
}
@end

TEST(an_exchange) {
  Method first = class_getInstanceMethod([ToSuper class], AUTORELEASE);
  Method second = class_getInstanceMethod([ToSuper class], @selector(exchangedAutorelease));
  IMP before = method_getImplementation(first);
  method_exchangeImplementations(first, second);
  CHECK(method_getImplementation(second) == before);
  check_every_way([ToSuper class], 11);
  check_call(before, [ToSuper class], 1);
  method_exchangeImplementations(first, second);
  check_every_way([ToSuper class], 1);
}
