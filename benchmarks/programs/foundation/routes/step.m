#include "step.h"

#include "place.h"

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
