// Questions about a missing method give the resolvers their turn.
#include <objc/hooks.h>
#include <stdio.h>
#include <string.h>

#include "answers.h"
#include "tracked.h"

static int askings;
static bool is_willing;
static int initializations;

static int take_askings(void) { return __atomic_exchange_n(&askings, 0, __ATOMIC_SEQ_CST); }

static BOOL add_if_lazy(Class cls, SEL selector) {
  SHARED_ADD(askings, 1);
  // As resolvers do.
  if (class_getInstanceMethod(cls, selector) || class_respondsToSelector(cls, selector)) return NO;
  return (is_willing || strncmp(sel_getName(selector), "lazy", 4) == 0) &&
         class_addMethod(cls, selector, (IMP)answer_1, "i@:");
}

@interface Lazy : Tracked
@end
@implementation Lazy
+ (void)initialize {
  initializations++;
}
+ (BOOL)resolveInstanceMethod:(SEL)selector {
  CHECK(initializations > 0);
  return add_if_lazy(self, selector);
}
+ (BOOL)resolveClassMethod:(SEL)selector {
  return add_if_lazy(object_getClass(self), selector);
}
@end

@interface Heir : Lazy
@end
@implementation Heir
@end

@interface Untouched : Tracked
@end
@implementation Untouched
+ (void)initialize {
  initializations = -1;
}
@end

TEST(each_question_asks_once) {
  Class cls = (Class)objc_getClass("Heir");
  for (int again = 0; again < 2; again++) {
    CHECK(class_getInstanceMethod(cls, sel_registerName("lazy1")));
    CHECK(class_getClassMethod(cls, sel_registerName("lazy2")));
    CHECK(class_respondsToSelector(cls, sel_registerName("lazy3")));
    CHECK(class_respondsToSelector(object_getClass(cls), sel_registerName("lazy4")));
    CHECK(class_getMethodImplementation(cls, sel_registerName("lazy5")) == (IMP)answer_1);
  }
  CHECK_EQ(take_askings(), 5);
}

TEST(a_class_without_one_is_left_alone) {
  Class cls = (Class)objc_getClass("Untouched");
  CHECK(!class_getInstanceMethod(cls, @selector(lazy)) &&
        !class_getClassMethod(cls, @selector(lazy)));
  CHECK(!class_respondsToSelector(cls, @selector(lazy)) && initializations >= 0);
}

static SEL numbered(int number) {
  char name[32];
  snprintf(name, sizeof name, "absent%d", number);
  return sel_registerName(name);
}

static void ask_about_many(void* cls) {
  for (int i = 0; i < 5000; i++) CHECK(!class_respondsToSelector(cls, numbered(i)));
}

TEST(a_refusal_lasts_until_methods_change) {
  for (int again = 0; again < 3; again++) ask_about_many([Lazy class]);
  CHECK_EQ(take_askings(), 5000);
  is_willing = true;
  CHECK(!class_getInstanceMethod([Lazy class], numbered(0)));
  // A send asks in any case.
  CHECK_EQ(ask([Lazy new], numbered(1)), 1);
  CHECK(class_getInstanceMethod([Lazy class], numbered(0)));
  is_willing = false;
  CHECK(!class_getInstanceMethod([Lazy class], numbered(2)));
  is_willing = true;
  _objc_flush_caches([Lazy class]);
  CHECK(class_getInstanceMethod([Lazy class], numbered(2)));
  is_willing = false;
}

static BOOL resolve_anything(Class self, SEL command, SEL selector) {
  return class_addMethod(self, selector, (IMP)answer_2, "i@:");
}

static void give_resolver(Class cls, BOOL (*resolver)(Class, SEL, SEL)) {
  class_replaceMethod(object_getClass(cls), @selector(resolveInstanceMethod:), (IMP)resolver, NULL);
}

TEST(a_resolver_that_comes_later) {
  Class parent = make_subclass([Tracked class], "Parent");
  Class child = make_subclass(parent, "Child");
  CHECK(!class_respondsToSelector(child, @selector(later)));
  give_resolver(parent, resolve_anything);
  CHECK(class_respondsToSelector(child, @selector(later)));
}

TEST(the_roots_own_resolver_swizzled) {
  Class cls = make_subclass([Tracked class], "Plain");
  Method method = class_getClassMethod([BatonObject class], @selector(resolveInstanceMethod:));
  const IMP original = method_setImplementation(method, (IMP)resolve_anything);
  CHECK(class_respondsToSelector(cls, @selector(swizzled)));
  method_setImplementation(method, original);
  CHECK(!class_respondsToSelector(cls, @selector(restored)));
}

static BOOL resolve_by_longer_name(Class self, SEL command, SEL selector) {
  char name[200];
  snprintf(name, sizeof name, "real_%s", sel_getName(selector));
  Method real = class_getInstanceMethod(self, sel_registerName(name));
  return real && class_addMethod(self, selector, method_getImplementation(real), "i@:");
}

TEST(a_resolver_that_asks_about_other_names) {
  Class cls = make_subclass([Tracked class], "Renaming");
  give_resolver(cls, resolve_by_longer_name);
  class_addMethod(cls, @selector(real_real_size), (IMP)answer_2, "i@:");
  CHECK(class_respondsToSelector(cls, @selector(size)));
  CHECK(!class_respondsToSelector(cls, @selector(weight)));
}

// Each of step9 to step1 needs the one before it.
static BOOL resolve_by_asking(Class self, SEL command, SEL selector) {
  char name[8];
  const int number = sel_getName(selector)[4] - '0';
  snprintf(name, sizeof name, "step%d", number - 1);
  return (number == 1 || class_respondsToSelector(self, sel_registerName(name))) &&
         class_addMethod(self, selector, (IMP)answer_1, "i@:");
}

// Each name needs a longer one, up to twenty letters.
static BOOL resolve_by_sending(Class self, SEL command, SEL selector) {
  char name[32];
  if (snprintf(name, sizeof name, "%sx", sel_getName(selector)) <= 20)
    CHECK_EQ(ask([self new], sel_registerName(name)), 1);
  return class_addMethod(self, selector, (IMP)answer_1, "i@:");
}

TEST(a_long_chain_of_resolvers_comes_to_its_end) {
  Class asking = make_subclass([Tracked class], "Asking");
  give_resolver(asking, resolve_by_asking);
  CHECK(class_respondsToSelector(asking, @selector(step9)));
  Class sending = make_subclass([Tracked class], "Sending");
  give_resolver(sending, resolve_by_sending);
  CHECK_EQ(ask([sending new], @selector(x)), 1);
}

static BOOL resolve_by_throwing(Class self, SEL command, SEL selector) {
  askings++;
  @throw self;
}

TEST(a_resolver_that_throws) {
  Class cls = make_subclass([Tracked class], "Throwing");
  give_resolver(cls, resolve_by_throwing);
  take_askings();
  for (int i = 0; i < 2; i++) {
    @try {
      class_respondsToSelector(cls, @selector(thrown));
    } @catch (id exception) {
      CHECK(exception == cls);
    }
  }
  CHECK_EQ(take_askings(), 2);
}

TEST(threads_that_ask_while_methods_change) {
  Class cls = make_subclass([Lazy class], "Busy");
  TestThread* other = test_thread_start(ask_about_many, (void*)object_getClass(cls));
  for (int i = 0; i < 200; i++) {
    char name[32];
    snprintf(name, sizeof name, "lazyBusy%d", i);
    CHECK(class_getClassMethod(cls, sel_registerName(name)));
  }
  test_thread_join(other);
}

// As Foundation's: it goes by the resolver's answer.
static id ask_resolver(id receiver, SEL selector) {
  return [object_getClass(receiver) resolveInstanceMethod:selector] ? receiver : nil;
}

TEST(a_hook_that_asks_for_itself) {
  objc_proxy_lookup = ask_resolver;
  take_askings();
  CHECK_EQ(ask([Lazy new], sel_registerName("lazyHooked")), 1);
  CHECK(class_getMethodImplementation([Lazy class], @selector(lazyLookedUp)) == (IMP)answer_1);
  CHECK_EQ(take_askings(), 2);
}
