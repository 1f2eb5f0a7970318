#include "gauge.h"

#include "reading.h"
#include "signal.h"

@implementation Gauge
- (instancetype)initWithSensor:(Signal*)sensor scale:(uint32_t)scale {
  if (!(self = [super init])) return nil;
  self.input = [[sensor filter:^BOOL(Reading* reading) {
    return reading.amount % scale != 0;
  }] map:^(Reading* reading) {
    return [Reading readingWithAmount:reading.amount * scale];
  }];
  __weak Gauge* weakSelf = self;
  [self.input addObserver:self
                  handler:^(id observer, Reading* reading) {
                    (void)observer;
                    [weakSelf record:reading];
                  }];
  return self;
}

- (void)record:(Reading*)reading {
  self.latest = reading;
  self.total += self.latest.amount;
}
@end
