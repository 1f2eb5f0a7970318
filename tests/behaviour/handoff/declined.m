// Returns that must stay in the pool, whatever the caller's code looks like.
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

static void leave_unclaimed(void* unused) { CHECK(look_alike(hand_over([Tracked new]))); }

TEST(an_unclaimed_result_dies_with_its_thread) {
  run_on_thread(leave_unclaimed, NULL);
  CHECK_EQ(take_deaths(), 1);
}
