// The hand-off in the places where clang puts other instructions before the claim.
#include "caller_shapes.h"

#include "check.h"

static volatile bool choice;

static void run(void (*caller)(void)) {
  @autoreleasepool {
    caller();
    check_none_live();
  }
}

#define CALLER(name) __attribute__((noinline)) static void name(void)

CALLER(plain) { check_handed_off([Product make]); }
TEST(after_a_message) { run(plain); }

CALLER(function) { check_handed_off(make_product()); }
TEST(after_a_function) { run(function); }

CALLER(arguments) { check_handed_off([Product make:1 with:2 and:3]); }
TEST(after_arguments_are_popped) { run(arguments); }

CALLER(either) { check_handed_off(choice ? [Product make] : make_product()); }
TEST(through_a_shared_tail) {
  run(either);
  choice = true;
  run(either);
}

CALLER(in_try) {
  @try {
    check_handed_off([Product make]);
  } @catch (id exception) {
    CHECK(false);
  }
}
TEST(inside_try) { run(in_try); }

CALLER(in_catch) {
  bool caught = false;
  @try {
    throw_something();
  } @catch (...) {
    check_handed_off([Product make]);
    caught = true;
  }
  CHECK(caught);
}
TEST(inside_catch) { run(in_catch); }

#if defined(__arm__) || defined(__riscv) || defined(__aarch64__)
static volatile size_t varying_size = 100;

// Here these CPUs pop arguments too, and address the frame by another register.
CALLER(in_varying_frame) {
  char varying[varying_size];
  _Alignas(64) char aligned[64];
  fill(varying);
  fill(aligned);
  @try {
    check_handed_off([Product makeFromMany:1, 2, 3, 4, 5, 6, 7, 8, 9]);
  } @catch (id exception) {
    CHECK(false);
  }
}
TEST(in_a_frame_of_varying_size) { run(in_varying_frame); }

// No store's offset reaches across this frame.
CALLER(in_large_frame) {
  char large[70000];
  fill(large);
  @try {
    check_handed_off([Product make]);
  } @catch (id exception) {
    CHECK(false);
  }
}
TEST(in_a_large_frame) { run(in_large_frame); }
#endif
