#include "planner.h"

#include "place.h"
#include "step.h"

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
