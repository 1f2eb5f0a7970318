// A promise follows its own call, whatever the linker finds out about the callee. An object that
// another call has autoreleased lives until its pool is popped.
#include "callees.h"
#include "inlining.h"
#include "tracked.h"

__attribute__((noinline)) static void use(__unsafe_unretained id object) {
  __asm__ volatile("" : : "r"((__bridge void*)object) : "memory");
}

static void check_deaths(void (*body)(void), int at_once) {
  for (int round = 0; round < 3; round++) {
    @autoreleasepool {
      body();
      CHECK_EQ(take_deaths(), at_once);
    }
    CHECK_EQ(take_deaths(), 1 - at_once);
  }
}

#define STAYS_IN_THE_POOL(name, expression)       \
  HOT static void name(void) { use(expression); } \
  TEST(name) { check_deaths(name, 0); }

STAYS_IN_THE_POOL(a_callee_that_gives_its_argument, as_object(new_pointer()))
STAYS_IN_THE_POOL(a_callee_that_is_declared_pure, as_object_purely(new_pointer()))
STAYS_IN_THE_POOL(a_callee_that_also_has_an_effect, as_object_noisily(new_pointer()))
STAYS_IN_THE_POOL(a_callee_behind_a_constant_pointer, converter(new_pointer()))
STAYS_IN_THE_POOL(a_callee_that_must_be_inlined, new_stored())

static volatile bool goes_left;

HOT static void use_either(void) { use(goes_left ? new_left() : new_right()); }

TEST(two_calls_with_one_tail_both_hand_off) {
  for (int left = 0; left < 2; left++) {
    goes_left = left;
    check_deaths(use_either, 1);
  }
}
