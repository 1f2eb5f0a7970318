// Answers requests for shortest routes on GCD's workers, which share a map, and collects the
// answers on a serial queue.
#import <Foundation/Foundation.h>
#include <dispatch/dispatch.h>

#include "../program.h"

enum { side = 12, request_count = 2400, requests_in_batch = 8 };

@interface Place : NSObject
@property (nonatomic) NSUInteger number;
@property (nonatomic, copy) NSArray<NSNumber*>* neighbours;
@end

@implementation Place
@end

@interface Step : NSObject
@property (nonatomic, strong) Place* place;
@property (nonatomic, strong) Step* previous;
@end

@implementation Step
+ (instancetype)stepTo:(Place*)place after:(Step*)previous {
  Step* step = [[self alloc] init];
  step.place = place;
  step.previous = previous;
  return step;
}
- (NSUInteger)distance {
  NSUInteger distance = 0;
  for (Step* step = self.previous; step; step = step.previous) ++distance;
  return distance;
}
@end

@interface Planner : NSObject
@property (copy) NSArray<Place*>* places;
@property (nonatomic) NSUInteger totalDistance;
@end

@implementation Planner {
  dispatch_queue_t _results;
}

- (instancetype)init {
  if (!(self = [super init])) return nil;
  _results = dispatch_queue_create("results", DISPATCH_QUEUE_SERIAL);
  NSMutableArray<Place*>* places = [NSMutableArray array];
  for (int number = 0; number < side * side; ++number) {
    NSMutableArray<NSNumber*>* neighbours = [NSMutableArray array];
    if (number % side > 0) [neighbours addObject:@(number - 1)];
    if (number % side < side - 1) [neighbours addObject:@(number + 1)];
    if (number >= side) [neighbours addObject:@(number - side)];
    if (number < side * (side - 1)) [neighbours addObject:@(number + side)];
    Place* place = [[Place alloc] init];
    place.number = (NSUInteger)number;
    place.neighbours = neighbours;
    [places addObject:place];
  }
  self.places = places;
  return self;
}

- (Step*)routeFrom:(NSUInteger)start to:(NSUInteger)goal {
  NSArray<Place*>* places = self.places;
  BOOL seen[side * side] = {NO};
  NSMutableArray<Step*>* steps = [NSMutableArray arrayWithObject:[Step stepTo:places[start]
                                                                        after:nil]];
  for (NSUInteger next = 0; next < steps.count; ++next) {
    Step* step = steps[next];
    if (step.place.number == goal) return step;
    for (NSNumber* neighbour in step.place.neighbours) {
      NSUInteger number = neighbour.unsignedIntegerValue;
      if (!seen[number]) [steps addObject:[Step stepTo:places[number] after:step]];
      seen[number] = YES;
    }
  }
  return nil;
}

- (void)planFrom:(NSUInteger)start to:(NSUInteger)goal group:(dispatch_group_t)group {
  __weak Planner* weakSelf = self;
  dispatch_queue_t results = _results;
  dispatch_group_async(group, dispatch_get_global_queue(DISPATCH_QUEUE_PRIORITY_DEFAULT, 0), ^{
    @autoreleasepool {
      Step* route = [weakSelf routeFrom:start to:goal];
      dispatch_group_async(group, results, ^{
        Planner* planner = weakSelf;
        planner.totalDistance += [route distance];
      });
    }
  });
}
@end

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
