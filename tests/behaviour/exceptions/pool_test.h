// A test that runs in a pool, and must leave no Failure alive.
#pragma once

#include <objc/objc-arc.h>

#include "check.h"
#include "failures.h"

#define POOL_TEST(name)                      \
  static void pooled_##name(void);           \
  TEST(name) {                               \
    void* pool = objc_autoreleasePoolPush(); \
    pooled_##name();                         \
    objc_autoreleasePoolPop(pool);           \
    CHECK_EQ(live_failures(), 0);            \
  }                                          \
  static void pooled_##name(void)

#define UNREACHED() test_fail(__FILE__, __LINE__, "this line must not run")
#define UNUSED __attribute__((unused))
