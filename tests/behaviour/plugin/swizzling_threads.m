// A method is swizzled while other threads run its inlined copies.
#include "subjects.h"

enum { SENDERS = 2, SWIZZLES = 200 };

SUBJECT(Contested, contested)

// Odd during a swizzle. Otherwise half of it is how many there have been.
static int phase;
static int confirmations[SENDERS];

static void send_throughout(void* confirmed) {
  id object = [Contested new];
  for (int turn = 1, before = 0; before < 2 * SWIZZLES; turn++) {
    before = SHARED_LOAD(phase);
    const int answer = send_contested(object);
    CHECK(answer == 1 || answer == 2);
    if (before % 2 == 0 && SHARED_LOAD(phase) == before) {
      CHECK_EQ(answer, 1 + before / 2 % 2);
      SHARED_STORE(*(int*)confirmed, before);
    }
    if (turn % 256 == 0) test_yield();
  }
  WARM(object, contested);
  [object release];
}

TEST(no_send_after_a_swizzle_reaches_the_old_method) {
  TestThread* senders[SENDERS];
  for (int i = 0; i < SENDERS; i++)
    senders[i] = test_thread_start(send_throughout, &confirmations[i]);
  Method method = class_getInstanceMethod([Contested class], @selector(contested));
  IMP next = (IMP)two;
  for (int swizzle = 0; swizzle < SWIZZLES; swizzle++) {
    SHARED_ADD(phase, 1);
    next = method_setImplementation(method, next);
    const int now = SHARED_ADD(phase, 1);
    for (int i = 0; i < SENDERS; i++) WAIT_UNTIL(SHARED_LOAD(confirmations[i]) == now);
  }
  for (int i = 0; i < SENDERS; i++) test_thread_join(senders[i]);
}

@interface Constant : BatonObject
@end

@implementation Constant
- (int)constant {
  return 1;
}
@end

static volatile long turns;

// With no call in the loop, only the guard's own loads can end it.
HOT static int spin(Constant* object) {
  int answer;
  while ((answer = [object constant]) == 1) turns++;
  return answer;
}

static void swizzle_the_spinner(void* unused) {
  WAIT_UNTIL(turns > 1000);
  class_replaceMethod([Constant class], @selector(constant), (IMP)two, "i@:");
}

TEST(a_loop_notices_a_swizzle) {
  TestThread* swizzler = test_thread_start(swizzle_the_spinner, NULL);
  CHECK_EQ(spin([Constant new]), 2);
  test_thread_join(swizzler);
}
