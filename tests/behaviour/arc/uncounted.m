// Class objects and string literals, beside instances of the literals' class that are counted.
#include "tracked.h"

static id (*volatile retain)(id) = objc_retain;
static void (*volatile release)(id) = objc_release;
static id (*volatile autorelease)(id) = objc_autorelease;

static Class last_initialized;

@interface Lazy : BatonObject
@end

@implementation Lazy
+ (void)initialize {
  last_initialized = self;
}
@end

TEST(counting_a_class_initialises_it) {
  Class retained = make_subclass(objc_lookUpClass("Lazy"), "Retained");
  Class released = make_subclass(objc_lookUpClass("Lazy"), "Released");
  CHECK(retain(retained) == retained && last_initialized == retained);
  release(released);
  CHECK(last_initialized == released);
}

TEST(but_not_before_it_is_registered) {
  Class cls = objc_allocateClassPair(objc_lookUpClass("Lazy"), "Unfinished", 0);
  release(retain(cls));
  CHECK(last_initialized != cls);
  objc_registerClassPair(cls);
  CHECK([cls class] == last_initialized);
}

static int class_count;

@interface CountedClass : BatonObject
@end

@implementation CountedClass
+ (id)retain {
  class_count++;
  return self;
}
+ (oneway void)release {
  class_count--;
}
@end

TEST(a_class_that_counts_gets_the_messages) {
  id cls = objc_getClass("CountedClass");
  @autoreleasepool {
    autorelease(retain(cls));
    id slot = nil;
    objc_storeStrong(&slot, cls);
    CHECK_EQ(class_count, 2);
    objc_storeStrong(&slot, nil);
    CHECK_EQ(class_count, 1);
  }
  CHECK_EQ(class_count, 0);
}

@interface Text : BatonObject {
 @public
  uint32_t flags, length, size, hash;
  const char* characters;
}
@end

@implementation Text
- (void)dealloc {
  SHARED_ADD(deaths, 1);
  [super dealloc];
}
@end

static Text* literal(void) { return (Text*)@"longer than a small string"; }

static void check_lives_and_dies(id text) {
  id weak = nil;
  objc_initWeak(&weak, text);
  id companion = [Tracked new];
  objc_setAssociatedObject(text, &weak, companion, OBJC_ASSOCIATION_RETAIN);
  release(companion);
  @autoreleasepool {
    autorelease(retain(text));
    CHECK_EQ(count_of(text), 2);
    release(text);
    CHECK(peek_weak(&weak) == text && take_deaths() == 0);
  }
  CHECK_EQ(take_deaths(), 2);
  CHECK(!peek_weak(&weak));
  objc_destroyWeak(&weak);
}

static void check_literal_is_left_alone(void) {
  @autoreleasepool {
    CHECK(autorelease(retain(literal())) == literal() && pooled() == 0);
  }
  for (int i = 0; i < 3; i++) release(literal());
  CHECK_EQ(take_deaths(), 0);
  CHECK_STR(literal()->characters, "longer than a small string");
}

TEST(an_object_that_takes_on_the_class_of_literals_stays_counted) {
  id text = class_createInstance([BatonObject class], class_getInstanceSize([Text class]));
  object_setClass(text, [Text class]);
  check_lives_and_dies(text);
}

TEST(the_runtime_counts_the_other_instances) {
  check_lives_and_dies([Text new]);
  check_literal_is_left_alone();
}

static int messages;

static id own_retain(id self, SEL selector) {
  messages++;
  return objc_retain_fast_np(self);
}

static void own_release(id self, SEL selector) {
  messages++;
  objc_release_fast_np(self);
}

TEST(or_their_class_does) {
  class_addMethod([Text class], @selector(retain), (IMP)own_retain, NULL);
  class_addMethod([Text class], @selector(release), (IMP)own_release, NULL);
  check_literal_is_left_alone();
  CHECK_EQ(messages, 0);
  check_lives_and_dies([Text new]);
  CHECK_EQ(messages, 5);
}

FATAL_TEST(disposing_of_a_literal, "of class Text, was not made by class_createInstance") {
  release([Text new]);
  object_dispose(literal());
}
