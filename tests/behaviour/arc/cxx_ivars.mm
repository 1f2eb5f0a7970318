// Ivars that the compiler constructs and destroys, and their accessors.
#include <stdlib.h>
#include <string.h>

#include "tracked.h"

extern "C" {
void objc_copyCppObjectAtomic(void* to, const void* from, void (*copy)(void*, const void*));
}

namespace {

char events[32];
char failing;

void note(char event) { events[strlen(events)] = event; }

void check_events(const char* expected) {
  CHECK_STR(events, expected);
  memset(events, 0, sizeof events);
}

template <char Name>
struct Noisy {
  Noisy() {
    if (failing == Name) throw 1;
    note(Name);
  }
  ~Noisy() { note(Name - 'A' + 'a'); }
};

}  // namespace

// Torn if a copy overlaps an assignment.
struct Pair {
  Pair(int both = 0) : first(both), second(both) {}
  Pair(const Pair& other) { *this = other; }
  Pair& operator=(const Pair& other) {
    if (this == &other) return *this;
    first = other.first;
    if (first % 64 == 1) test_yield();
    second = other.second;
    return *this;
  }
  int first, second;
};

@interface Base : Tracked {
  Noisy<'A'> a;
}
@end
@implementation Base
@end

@interface Between : Base
@end
@implementation Between
@end

@interface Derived : Between {
  Noisy<'B'> b;
}
@end
@implementation Derived
@end

@interface Owner : BatonObject {
 @public
  id strong;
  id several[2];
  __weak id weak;
  __unsafe_unretained id unretained;
}
@property (atomic) Pair pair;
@end
@implementation Owner
@end

TEST(constructed_from_the_root_down_and_destroyed_upwards) {
  for (int cached = 0; cached < 2; cached++) {
    (void)[Derived new];
    check_events("ABba");
  }
  CHECK_EQ(take_deaths(), 2);
}

TEST(a_throwing_constructor_undoes_the_superclasses) {
  failing = 'B';
  bool caught = false;
  try {
    (void)[Derived new];
  } catch (int) {
    caught = true;
  }
  failing = 0;
  CHECK(caught);
  check_events("Aa");
  CHECK_EQ(take_deaths(), 0);
}

TEST(in_the_callers_memory) {
  void* memory = calloc(1, class_getInstanceSize([Derived class]));
  auto construct = reinterpret_cast<void* (*)(Class, void*)>(objc_constructInstance);
  auto destruct = reinterpret_cast<void* (*)(void*)>(objc_destructInstance);
  CHECK(construct([Derived class], memory) == memory);
  check_events("AB");
  CHECK(destruct(memory) == memory);
  check_events("ba");
  free(memory);
}

TEST(ivars_are_set_and_copied_as_their_ownership_demands) {
  @autoreleasepool {
    Owner* owner = [Owner new];
    Ivar strong = class_getInstanceVariable([Owner class], "strong");
    Ivar weak = class_getInstanceVariable([Owner class], "weak");
    object_setIvar(owner, strong, [Tracked new]);
    object_setIvar(owner, weak, owner->strong);
    object_setIvarWithStrongDefault(owner, class_getInstanceVariable([Owner class], "unretained"),
                                    [Tracked new]);
    CHECK_EQ(take_deaths(), 1);
    owner->several[1] = [Tracked new];
    Owner* copy = object_copy(owner, 0);
    owner = nil;
    CHECK_EQ(take_deaths(), 0);
    @autoreleasepool {
      CHECK(copy->strong && object_getIvar(copy, weak) == object_getIvar(copy, strong));
    }
    copy->strong = nil;
    CHECK(copy->weak == nil);
  }
  CHECK_EQ(take_deaths(), 2);
}

TEST(a_copy_owns_what_only_a_superclass_declares) {
  @autoreleasepool {
    Class heir = objc_allocateClassPair([Owner class], "PlainHeir", 0);
    CHECK(class_addIvar(heir, "number", sizeof(int), 2, "i"));
    objc_registerClassPair(heir);
    Owner* owner = [heir new];
    owner->strong = [Tracked new];
    Owner* copy = object_copy(owner, 0);
    owner = nil;
    CHECK_EQ(take_deaths(), 0);
    copy->strong = nil;
  }
  CHECK_EQ(take_deaths(), 1);
}

TEST(an_atomic_cxx_property_is_never_torn) {
  static Owner* owner = [Owner new];
  const auto work = [](void*) {
    for (int i = 0; i < 2000; i++) {
      owner.pair = Pair(i);
      const Pair seen = owner.pair;
      CHECK_EQ(seen.first, seen.second);
    }
  };
  TestThread* other = test_thread_start(work, nullptr);
  work(nullptr);
  test_thread_join(other);

  const Pair from(9);
  Pair to;
  objc_copyCppObjectAtomic(&to, &from, [](void* destination, const void* source) {
    *static_cast<Pair*>(destination) = *static_cast<const Pair*>(source);
  });
  CHECK_EQ(to.second, 9);
}
