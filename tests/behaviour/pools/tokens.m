// Tokens that are popped again, in any order, against a plain model of nested pools.
#include <stdlib.h>

#include "tracked.h"

static void autorelease_one(void) { objc_autorelease([Tracked new]); }

TEST(that_of_a_drained_inner_pool_leaves_the_outer_alone) {
  void* outer = objc_autoreleasePoolPush();
  objc_autoreleasePoolPop(outer);
  void* inner = objc_autoreleasePoolPush();
  objc_autoreleasePoolPop(outer);
  autorelease_one();
  objc_autoreleasePoolPop(inner);
  CHECK_EQ(take_deaths(), 0);
  objc_autoreleasePoolPop(outer);
  CHECK_EQ(take_deaths(), 1);
}

static void check_emptied_pool_outlasts(void (*turn)(void)) {
  void* emptied = objc_autoreleasePoolPush();
  objc_autoreleasePoolPop(emptied);
  for (int i = 0; i < 50000; i++) turn();
  autorelease_one();
  objc_autoreleasePoolPop(emptied);
  CHECK_EQ(take_deaths(), 1);
}

static void push_and_pop(void) { objc_autoreleasePoolPop(objc_autoreleasePoolPush()); }

static void empty_around_inner_pool(void) {
  void* token = objc_autoreleasePoolPush();
  objc_autoreleasePoolPop(token);
  push_and_pop();
  autorelease_one();
  objc_autoreleasePoolPop(token);
  CHECK_EQ(take_deaths(), 1);
}

TEST(that_of_an_emptied_pool_outlasts_any_number_of_inner_ones) {
  check_emptied_pool_outlasts(push_and_pop);
  check_emptied_pool_outlasts(empty_around_inner_pool);
}

enum { STEPS = 60 };

static void check_random_steps(uint64_t seed) {
  void* tokens[STEPS + 1] = {objc_autoreleasePoolPush()};
  // How many objects lie below each pool, or -1 once one around it has been popped.
  int below[STEPS + 1] = {0};
  int pools = 1, objects = 0;
  for (int step = 0; step < STEPS; step++) {
    const uint32_t choice = test_random(&seed) % 5;
    if (choice == 0) {
      autorelease_one();
      objects++;
    } else if (choice <= 2) {
      tokens[pools] = objc_autoreleasePoolPush();
      below[pools++] = objects;
    } else {
      const int popped = choice == 3 ? pools - 1 : (int)(test_random(&seed) % (uint32_t)pools);
      objc_autoreleasePoolPop(tokens[popped]);
      const int left = below[popped] < 0 ? objects : below[popped];
      CHECK_EQ(take_deaths(), objects - left);
      objects = left;
      for (int inner = popped + 1; below[popped] >= 0 && inner < pools; inner++) below[inner] = -1;
    }
  }
  objc_autoreleasePoolPop(tokens[0]);
  CHECK_EQ(take_deaths(), objects);
}

TEST(each_pop_releases_what_the_model_says) {
  for (uint64_t seed = 1; seed <= 2000; seed++) check_random_steps(seed);
}
