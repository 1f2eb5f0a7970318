// Blocks under ARC, with weak and C++ captures.
#include <Block.h>

#include "tracked.h"

namespace {

using Job = int (^)(void);

int instances;
bool copying_fails;

struct Counted {
  Counted() { instances++; }
  Counted(const Counted& other) : value(other.value) {
    if (copying_fails) throw 1;
    instances++;
  }
  ~Counted() { instances--; }
  int value = 4;
};

Job kept;

int run_twice(Job job) { return job() + job(); }
int (*volatile run)(Job) = run_twice;

// Clang takes it that a copy which it can see throws nothing.
void* (*volatile copy_function)(const void*) = _Block_copy;
void copy_block(__unsafe_unretained Job job) { copy_function((__bridge void*)job); }

}  // namespace

TEST(passing_a_stack_block_leaks_no_capture) {
  {
    Tracked* object = [Tracked new];
    CHECK_EQ(run(^{
               return ++object->value;
             }),
             3);
  }
  CHECK_EQ(take_deaths(), 1);
}

TEST(a_block_variable_owns_its_object) {
  {
    __block id object = [Tracked new];
    kept = ^{
      object = [Tracked new];
      return 1;
    };
  }
  CHECK_EQ(take_deaths(), 0);
  kept();
  CHECK_EQ(take_deaths(), 1);
  kept = nil;
  CHECK_EQ(take_deaths(), 1);
}

TEST(weak_captures_are_cleared) {
  static id object;
  object = [Tracked new];
  {
    __weak id by_value = object;
    __block __weak id by_reference = object;
    kept = ^{
      return (by_value != nil) + (by_reference != nil);
    };
  }
  CHECK_EQ(kept(), 2);
  object = nil;
  CHECK_EQ(take_deaths(), 1);
  CHECK_EQ(kept(), 0);
  kept = nil;
}

TEST(a_block_can_call_itself_through_a_block_variable) {
  {
    Tracked* object = [Tracked new];
    __block Job again = ^{
      return ++object->value < 5 ? again() : object->value;
    };
    CHECK_EQ(again(), 5);
    again = nil;
  }
  CHECK_EQ(take_deaths(), 1);
}

TEST(cxx_captures_are_copied_and_destroyed_once) {
  {
    const Counted by_value;
    __block Counted by_reference;
    kept = ^{
      return by_value.value + by_reference.value++;
    };
  }
  CHECK_EQ(instances, 2);
  CHECK_EQ(run(kept), 17);
  kept = nil;
  CHECK_EQ(instances, 0);
}

TEST(a_copy_constructor_may_throw) {
  try {
    __block Counted variable;
    copying_fails = true;
    copy_block(^{
      return variable.value;
    });
    CHECK(false);
  } catch (int) {
    copying_fails = false;
  }
  CHECK_EQ(instances, 0);
}
