// Returns that must stay in the pool, whatever the caller's code looks like.
#include "arguments.h"
#include "marker.h"
#include "tracked.h"

// Called through pointers, so that each call is really made, and from where it is written.
typedef id (*volatile Step)(id);
static Step hand_over = objc_autoreleaseReturnValue;
static Step claim = objc_retainAutoreleasedReturnValue;

// External, so that the optimiser keeps their arguments.
__attribute__((noinline)) id look_alike(id object) {
  __asm__ volatile("" : "+r"(object));
  return object;
}

__attribute__((noinline)) id claim_in_inner_pool(id object) {
  objc_autoreleasePoolPush();
  return objc_retainAutoreleasedReturnValue(object);
}

static void* inner_pool;

__attribute__((noinline)) id claim_after_pop(id object) {
  objc_autoreleasePoolPop(inner_pool);
  return objc_retainAutoreleasedReturnValue(object);
}

__attribute__((noinline)) id claim_after_autorelease(id object) {
  objc_autorelease(objc_retain(object));
  objc_release(objc_retain(object));
  return objc_retainAutoreleasedReturnValue(object);
}

static void check_only_the_pool_holds(id object, unsigned long entries, void* pool) {
  CHECK_EQ(take_deaths(), 0);
  CHECK_EQ(objc_arc_autorelease_count_for_object_np(object), entries);
  CHECK_EQ(count_of(object), entries);
  objc_autoreleasePoolPop(pool);
  CHECK_EQ(take_deaths(), 1);
}

TEST(a_caller_without_arc) {
  void* pool = objc_autoreleasePoolPush();
  check_only_the_pool_holds(hand_over([Tracked new]), 1, pool);
}

TEST(a_caller_that_looks_like_a_claim) {
  void* pool = objc_autoreleasePoolPush();
  check_only_the_pool_holds(look_alike(hand_over([Tracked new])), 1, pool);
}

TEST(a_claim_from_another_site) {
  void* pool = objc_autoreleasePoolPush();
  id object = look_alike(hand_over([Tracked new]));
  objc_release(claim(look_alike(object)));
  objc_release(objc_claimAutoreleasedReturnValue(look_alike(object)));
  CHECK(objc_unsafeClaimAutoreleasedReturnValue(look_alike(object)) == object);
  check_only_the_pool_holds(object, 1, pool);
}

TEST(a_claim_of_what_was_autoreleased_earlier) {
  void* pool = objc_autoreleasePoolPush();
  id volatile object = objc_autorelease([Tracked new]);
  CHECK_EQ(pooled(), 1);
  objc_release(claim(look_alike(object)));
  check_only_the_pool_holds(object, 1, pool);
}

TEST(a_claim_across_a_push) {
  void* pool = objc_autoreleasePoolPush();
  id object = claim_in_inner_pool(hand_over([Tracked new]));
  objc_release(object);
  check_only_the_pool_holds(object, 1, pool);
}

TEST(a_claim_across_a_pop) {
  void* pool = objc_autoreleasePoolPush();
  id object = objc_autorelease([Tracked new]);
  inner_pool = objc_autoreleasePoolPush();
  objc_release(claim_after_pop(hand_over(objc_retain(object))));
  check_only_the_pool_holds(object, 1, pool);
}

TEST(a_claim_after_another_autorelease) {
  void* pool = objc_autoreleasePoolPush();
  id object = claim_after_autorelease(hand_over([Tracked new]));
  objc_release(object);
  check_only_the_pool_holds(object, 2, pool);
}

static void* (*volatile keep)(void*) = keep_until_pop;
static void* (*volatile consume)(void*) = consume_until_pop;

TEST(a_claim_of_what_an_autoreleasing_variable_holds) {
  for (int consumed = 0; consumed < 2; consumed++) {
    void* pool = objc_autoreleasePoolPush();
    id object = [Tracked new];
    id result = (consumed ? consume : keep)(object);
    MARKER();
    objc_release(objc_retainAutoreleasedReturnValue(result));
    if (!consumed) objc_release(object);
    check_only_the_pool_holds(object, 1, pool);
  }
}

static Step opaque_look_alike = look_alike;

__attribute__((noinline)) id jump_to_claim(id object) {
  return objc_retainAutoreleasedReturnValue(opaque_look_alike(object));
}

__attribute__((noinline)) id jump_through_pointer(id object) {
  return claim(opaque_look_alike(object));
}

__attribute__((noinline)) id jump_to_unsafe_claim(id object) {
  return objc_unsafeClaimAutoreleasedReturnValue(objc_retain(object));
}

// Windows' import table makes this the same code as a linker's stub.
#ifndef _WIN32
__attribute__((noinline)) id only_jump(id object) {
  return objc_retainAutoreleasedReturnValue(object);
}
#else
#define only_jump jump_to_claim
#endif

#define CHECK_KEEPS_ITS_ENTRY(function)         \
  do {                                          \
    void* pool = objc_autoreleasePoolPush();    \
    id object = hand_over([Tracked new]);       \
    MARKER();                                   \
    object = (id)function(object);              \
    objc_release(object);                       \
    check_only_the_pool_holds(object, 1, pool); \
  } while (false)

__attribute__((noinline)) void pass_through_register(id (*function)(id)) {
  CHECK_KEEPS_ITS_ENTRY(function);
}

TEST(a_function_that_only_ends_in_a_claim) {
  CHECK_KEEPS_ITS_ENTRY(copy_looked_up);
  CHECK_KEEPS_ITS_ENTRY(jump_to_claim);
  CHECK_KEEPS_ITS_ENTRY(only_jump);
  CHECK_KEEPS_ITS_ENTRY(jump_through_pointer);
  CHECK_KEEPS_ITS_ENTRY(jump_to_unsafe_claim);
  static Step wrappers[] = {jump_to_claim, jump_through_pointer, jump_to_unsafe_claim};
  for (int i = 0; i < 3; i++) pass_through_register(wrappers[i]);
}

static void leave_unclaimed(void* unused) { CHECK(look_alike(hand_over([Tracked new]))); }

TEST(an_unclaimed_result_dies_with_its_thread) {
  run_on_thread(leave_unclaimed, NULL);
  CHECK_EQ(take_deaths(), 1);
}
