// +initialize: once, superclasses first, and before any other thread may use the class.
#include <string.h>

#include "answers.h"
#include "tracked.h"

static Class initialized_class(Class superclass, const char* name, void (*initialize)(Class, SEL)) {
  Class cls = make_subclass(superclass, name);
  class_addMethod(object_getClass(cls), @selector(initialize), (IMP)initialize, "v@:");
  return cls;
}

static char order[16];

static void note_name(Class self, SEL selector) {
  [self class];
  order[strlen(order)] = class_getName(self)[0];
}

TEST(superclasses_first_and_inherited_by_subclasses) {
  Class a = initialized_class([BatonObject class], "A", note_name);
  Class c = make_subclass(make_subclass(a, "B"), "C");
  id instance = class_createInstance(c, 0);
  CHECK(class_respondsToSelector(c, @selector(self)) && class_getClassMethod(c, @selector(new)));
  CHECK_STR(order, "");
  [instance self];
  CHECK_STR(order, "ABC");
  [c class];
  objc_send_initialize(make_subclass(c, "D"));
  object_setClass(instance, make_subclass(a, "E"));
  objc_release(instance);
  CHECK_STR(order, "ABCDE");
}

static int runs;

static void throw_once(Class self, SEL selector) {
  runs++;
  @throw self;
}

static void use_class(void* cls) { CHECK([(Class)cls class] == cls); }

TEST(after_a_throw_the_class_is_usable_from_every_thread) {
  Class cls = initialized_class([BatonObject class], "Throwing", throw_once);
  @try {
    [cls class];
    CHECK(false);
  } @catch (id exception) {
    CHECK(exception == cls);
  }
  use_class(cls);
  run_on_thread(use_class, cls);
  CHECK_EQ(runs, 1);
}

static void change_the_runtime(Class self, SEL selector) {
  class_addMethod(object_getClass(self), sel_registerName("late"), (IMP)answer_2, "i@:");
  @autoreleasepool {
    @synchronized(self) {
      [[self new] autorelease];
    }
  }
  // Another class is not held up meanwhile.
  run_on_thread(use_class, make_subclass([BatonObject class], "Unrelated"));
}

TEST(it_may_use_the_runtime_and_add_the_method_being_sent) {
  Class cls = initialized_class([Tracked class], "Busy", change_the_runtime);
  CHECK_EQ(ask(cls, sel_registerName("late")), 2);
  CHECK_EQ(take_deaths(), 1);
}

enum { USERS = 3 };
static TestThread* users[USERS];
static Class base, heir;
static id early_instance;
static int users_started, finished;

static void use_early(void* which) {
  SHARED_ADD(users_started, 1);
  if (which == &users[0]) [base class];
  if (which == &users[1]) objc_release([heir alloc]);
  if (which == &users[2]) [early_instance self];
  CHECK(SHARED_LOAD(finished));
}

static void start_users_and_linger(Class self, SEL selector) {
  if (self != base) return;
  [base class];
  objc_release([heir alloc]);
  early_instance = [[heir new] self];
  for (int i = 0; i < USERS; i++) users[i] = test_thread_start(use_early, &users[i]);
  WAIT_UNTIL(SHARED_LOAD(users_started) == USERS);
  test_sleep_ms(50);
  SHARED_STORE(finished, 1);
}

TEST(other_threads_wait_even_for_a_subclass_that_it_has_used) {
  base = initialized_class([BatonObject class], "Base", start_users_and_linger);
  heir = make_subclass(base, "Heir");
  [base class];
  for (int i = 0; i < USERS; i++) test_thread_join(users[i]);
  objc_release(early_instance);
}

static Class partners[2];
static int partners_inside;

static void use_partner(Class self, SEL selector) {
  SHARED_ADD(partners_inside, 1);
  WAIT_UNTIL(SHARED_LOAD(partners_inside) == 2);
  [partners[self == partners[0]] class];
}

TEST(two_threads_whose_classes_use_each_other_do_not_deadlock) {
  partners[0] = initialized_class([BatonObject class], "Left", use_partner);
  partners[1] = initialized_class([BatonObject class], "Right", use_partner);
  TestThread* other = test_thread_start(use_class, partners[1]);
  use_class(partners[0]);
  test_thread_join(other);
  CHECK_EQ(partners_inside, 2);
}

enum { RACED = 200 };
static Class raced[RACED];

static void count_in_version(Class self, SEL selector) {
  if (self == raced[RACED / 2]) test_yield();
  class_setVersion(self, class_getVersion(self) + 1);
}

static void use_all(void* unused) {
  for (int i = 0; i < RACED; i++) CHECK_EQ(class_getVersion([raced[i] class]), 1);
}

TEST(racing_threads_run_it_once) {
  Class root = initialized_class([BatonObject class], "Raced", count_in_version);
  for (int i = 0; i < RACED; i++) {
    const char name[] = {'R', (char)('a' + i / 26), (char)('a' + i % 26), 0};
    raced[i] = make_subclass(root, name);
  }
  for (int i = 0; i < USERS; i++) users[i] = test_thread_start(use_all, NULL);
  for (int i = 0; i < USERS; i++) test_thread_join(users[i]);
}

// The bit of a class's fifth field that clang's direct class methods test.
static bool is_marked_initialized(Class cls) {
  const struct {
    void* pointers[3];
    long version;
    unsigned long info;
  }* fields = (void*)cls;
  return fields->info >> 8 & 1;
}

static bool was_marked_early = true;

@interface Marked : BatonObject
@end
@implementation Marked
+ (void)initialize {
  was_marked_early = is_marked_initialized(self);
}
@end

TEST(a_class_is_marked_for_direct_methods_once_initialize_has_returned) {
  Class cls = objc_lookUpClass("Marked");
  CHECK(!is_marked_initialized(cls));
  [Marked class];
  CHECK(is_marked_initialized(cls) && !was_marked_early);
}
