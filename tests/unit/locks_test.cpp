#include "support/locks.h"

#include <gtest/gtest.h>

namespace baton {
namespace {

TEST(Locks, ATakenLockIsNotAvailable) {
  const LockGuard first(locks.trampolines);
  EXPECT_FALSE(LockGuard(locks.trampolines, LockGuard::IfAvailable{}));
  EXPECT_TRUE(LockGuard(locks.depot, LockGuard::IfAvailable{}));
}

#if !defined(NDEBUG) && GTEST_HAS_DEATH_TEST
void take_both(Lock& outer, Lock& inner) {
  const LockGuard first(outer);
  const LockGuard second(inner);
}

void deny_holding(Lock& lock) {
  const LockGuard guard(lock);
  BATON_ASSERT_HELD(lock);
  BATON_ASSERT_NO_LOCK_HELD();
}

TEST(LocksDeathTest, TheWrongOrderIsReported) {
  take_both(locks.classes, locks.selectors);
  EXPECT_DEATH(take_both(locks.selectors, locks.classes), "lock order broken");
  EXPECT_DEATH(take_both(locks.weak_records, locks.weak[0]), "lock order broken");
  EXPECT_DEATH(take_both(locks.classes, locks.classes), "lock order broken");
}

TEST(LocksDeathTest, AssertionsAboutHeldLocksFire) {
  EXPECT_DEATH(BATON_ASSERT_HELD(locks.classes), "this_thread_holds");
  EXPECT_DEATH(deny_holding(locks.trampolines), "this_thread_holds_none");
}
#endif

}  // namespace
}  // namespace baton
