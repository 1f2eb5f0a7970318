// What run-gdb steps through. It finds the lines by their comments.
#include <objc/BatonObject.h>

#include "inlining.h"

static volatile int progress;

@interface Stepper : BatonObject {
  volatile int position;
}
@end

@implementation Stepper
- (int)advance:(int)amount {
  progress = amount;  // first
  position = 2;       // second
  return 1;
}
@end

HOT static void drive(Stepper* stepper, int step) {
  progress = 0;            // before
  [stepper advance:step];  // send
  progress = 3;            // after
}

TEST(steps) {
  Stepper* stepper = [Stepper new];
  for (int i = 0; i < 3; i++) {
    drive(stepper, 40 + i);
    CHECK_EQ(progress, 3);
  }
}
