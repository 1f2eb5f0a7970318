// Answers requests for shortest routes on GCD's workers, which share a map, and collects the
// answers on a serial queue.
#include "../../program.h"
#include "planner.h"

enum { request_count = 2400, requests_in_batch = 8 };

int main(void) {
  @autoreleasepool {
    Planner* planner = [[Planner alloc] init];
    dispatch_group_t group = dispatch_group_create();
    uint64_t seed = 1, distance = 0;
    for (int request = 1; request <= request_count; ++request) {
      int start = (int)next_random(&seed, side * side), goal = (int)next_random(&seed, side * side);
      [planner planFrom:(NSUInteger)start to:(NSUInteger)goal group:group];
      distance +=
          (uint64_t)abs(start % side - goal % side) + (uint64_t)abs(start / side - goal / side);
      if (request % requests_in_batch == 0) dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
    }
    expect_equal("the total distance", planner.totalDistance, distance);
  }
  return 0;
}
