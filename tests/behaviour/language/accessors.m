// Synthesized accessors.
#include "copyable.h"
#include "overriding.h"

void objc_setProperty(id object, SEL selector, ptrdiff_t offset, id value, bool atomic,
                      signed char copying);
void objc_copyPropertyStruct(void* to, const void* from, ptrdiff_t size, bool atomic, bool strong);
void objc_getCppObjectAtomic(void* to, const void* from, void (*copy)(void*, const void*));
void objc_setCppObjectAtomic(void* to, const void* from, void (*copy)(void*, const void*));

typedef struct {
  long numbers[40];
} Wide;

@interface Owner : BatonObject
@property (atomic, retain) Tracked* guarded;
@property (nonatomic, retain) Tracked* plain;
@property (atomic, copy) Tracked* guardedCopy;
@property (nonatomic, copy) Tracked* plainCopy;
@property (atomic) Wide wide;
@end
@implementation Owner
@end

static Owner* owner;

@implementation Owner (Shared)
+ (void)load {
  owner = [Owner new];
}
@end

TEST(values_are_retained_or_copied) {
  Tracked* value = [Copyable new];
  @autoreleasepool {
    owner.guarded = owner.plain = owner.guardedCopy = owner.plainCopy = value;
    CHECK_EQ(count_of(value), 3);
    CHECK(owner.plain == value && owner.plainCopy->value == 1 && owner.guardedCopy->value == 1);
    objc_release(value);
    owner.guarded = nil;
    owner.plain = owner.plain;
    CHECK_EQ(take_deaths(), 0);

    Ivar ivar = class_getInstanceVariable([Owner class], "_guarded");
    objc_setProperty(owner, NULL, ivar_getOffset(ivar), value, true, 2);
    CHECK_EQ(owner.guarded->value, 100);
    owner.guarded = owner.plain = owner.guardedCopy = owner.plainCopy = nil;
  }
  CHECK_EQ(take_deaths(), 4);
}

TEST(an_atomic_getter_keeps_its_result_alive) {
  @autoreleasepool {
    objc_release(owner.guarded = [Tracked new]);
    Tracked* value = owner.guarded;
    owner.guarded = nil;
    CHECK(take_deaths() == 0 && !value->dead);
  }
  CHECK_EQ(take_deaths(), 1);
}

static void check_property_is_nil(id self) { CHECK(owner.guarded == nil); }
static void clear_property(id self) { owner.guarded = nil; }
static void throw_class(id self) { @throw [Tracked class]; }

TEST(dealloc_and_retain_may_use_the_property) {
  objc_release(owner.guarded = new_dying_with(check_property_is_nil));
  owner.guarded = nil;
  CHECK_EQ(take_deaths(), 1);
  @autoreleasepool {
    Overriding* value = [Overriding new];
    objc_release(owner.guarded = value);
    value->on_retain = clear_property;
    CHECK(owner.guarded == value && owner.guarded == nil);
    CHECK_EQ(take_deaths(), 0);
  }
  CHECK_EQ(take_deaths(), 1);
}

TEST(a_throw_from_copy_or_retain_leaves_the_property_usable) {
  Tracked* uncopyable = [Copyable new];
  uncopyable->value = -1;
  Overriding* unretainable = [Overriding new];
  objc_release(owner.guarded = unretainable);
  unretainable->on_retain = throw_class;
  int caught = 0;
  for (int i = 0; i < 2; i++) {
    @try {
      if (i == 0) owner.guardedCopy = uncopyable;
      if (i == 1) [owner guarded];
    } @catch (id exception) {
      caught++;
    }
  }
  CHECK(caught == 2 && owner.guardedCopy == nil);
  owner.guarded = nil;
  objc_release(uncopyable);
  CHECK_EQ(take_deaths(), 2);
}

enum { ROUNDS = 10000 };

static void swap_and_read(void* cls) {
  for (int i = 0; i < ROUNDS; i++) {
    @autoreleasepool {
      objc_release(owner.guarded = [(Class)cls new]);
      CHECK(!owner.guarded->dead);
    }
    owner.wide = (Wide){.numbers = {[0] = i, [39] = i}};
    const Wide seen = owner.wide;
    CHECK_EQ(seen.numbers[0], seen.numbers[39]);
  }
}

TEST(atomic_properties_under_contention) {
  TestThread* other = test_thread_start(swap_and_read, [Overriding class]);
  swap_and_read([Tracked class]);
  test_thread_join(other);
  owner.guarded = nil;
  CHECK_EQ(take_deaths(), 2 * ROUNDS);
}

TEST(copying_between_any_two_places) {
  int numbers[200] = {1};
  for (int i = 1; i < 200; i++) {
    objc_copyPropertyStruct(&numbers[i], &numbers[0], sizeof(int), true, false);
    objc_copyPropertyStruct(&numbers[i], &numbers[i], sizeof(int), true, false);
    CHECK_EQ(numbers[i], 1);
  }
}

// More than the runtime has slots, so that some must share one.
enum { CXX_PROPERTIES = 600 };
static long cxx_properties[CXX_PROPERTIES];

static void increment(void* to, const void* unused) {
  const long before = *(long*)to;
  if (before % 16 == 0) test_yield();
  *(long*)to = before + 1;
}

static void increment_again_inside(void* to, const void* from) {
  objc_setCppObjectAtomic(to, from, increment);
}

static void increment_the_last(void* unused) {
  for (int i = 0; i < 2000; i++) {
    objc_setCppObjectAtomic(&cxx_properties[CXX_PROPERTIES - 1], "", increment_again_inside);
  }
}

static void hold_all_but_the_last(void* to, const void* from) {
  const long* next = (const long*)from + 1;
  if (next < &cxx_properties[CXX_PROPERTIES - 1]) {
    objc_getCppObjectAtomic(to, next, hold_all_but_the_last);
    return;
  }
  TestThread* other = test_thread_start(increment_the_last, NULL);
  increment_the_last(NULL);
  test_thread_join(other);
}

TEST(a_cxx_property_excludes_others_only_from_itself) {
  long unused;
  objc_getCppObjectAtomic(&unused, cxx_properties, hold_all_but_the_last);
  CHECK_EQ(cxx_properties[CXX_PROPERTIES - 1], 4000);

  TestThread* other = test_thread_start(increment_the_last, NULL);
  increment_the_last(NULL);
  test_thread_join(other);
  CHECK_EQ(cxx_properties[CXX_PROPERTIES - 1], 8000);
}

// Neither of these is made by the runtime, so what lies before an instance is not a count word.
__attribute__((objc_root_class))
@interface Uncounted {
  Class isa;
}
@property (atomic, retain) Tracked* item;
@end
@implementation Uncounted
@end

@interface SelfCounted : Uncounted
@end
@implementation SelfCounted
- (id)retain {
  return self;
}
- (void)release {
}
@end

TEST(memory_before_a_self_made_holder_is_left_alone) {
  object_dispose(class_createInstance(objc_getClass("SelfCounted"), 0));
  Tracked* value = [Tracked new];
  const uintptr_t owned_word = ((uintptr_t*)value)[-1];
  const uintptr_t neighbours[] = {owned_word,
                                  owned_word ^ (UINTPTR_MAX >> 3 & ~(UINTPTR_MAX >> 6))};
  for (int i = 0; i < 4; ++i) {
    uintptr_t memory[3] = {neighbours[i % 2],
                           (uintptr_t)objc_getClass(i < 2 ? "Uncounted" : "SelfCounted")};
    Uncounted* holder = (Uncounted*)&memory[1];
    @autoreleasepool {
      holder.item = value;
      CHECK(holder.item == value);
      holder.item = nil;
    }
    CHECK_EQ(memory[0], neighbours[i % 2]);
  }
  CHECK_EQ(count_of(value), 1);
  objc_release(value);
  CHECK_EQ(take_deaths(), 1);
}
