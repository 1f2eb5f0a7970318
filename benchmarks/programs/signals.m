// Sends readings through pipelines of blocks to observers, which are held weakly and come and go.
#include "../root.h"
#include "program.h"

@interface Reading : BenchObject
@property (nonatomic) uint32_t amount;
@end

@implementation Reading
+ (instancetype)readingWithAmount:(uint32_t)amount {
  Reading* reading = [[self alloc] init];
  reading.amount = amount;
  return reading;
}
@end

typedef void (^Handler)(id observer, Reading* reading);

@interface Subscription : BenchObject
@property (nonatomic, weak) id observer;
@property (nonatomic, strong) Handler handler;
@property (nonatomic, strong) Subscription* next;
@end

@implementation Subscription
// Without Foundation a block has no -copy, which a synthesized setter would send.
- (void)setHandler:(Handler)handler {
  _handler = handler;
}
@end

@interface Signal : BenchObject
@property (nonatomic, strong) Signal* source;
@property (nonatomic, strong) Subscription* subscriptions;
@end

@implementation Signal
- (void)addObserver:(id)observer handler:(Handler)handler {
  Subscription* subscription = [[Subscription alloc] init];
  subscription.observer = observer;
  subscription.handler = handler;
  subscription.next = self.subscriptions;
  self.subscriptions = subscription;
}

// Also drops the subscriptions of observers that have died.
- (void)send:(Reading*)reading {
  Subscription* previous = nil;
  for (Subscription* current = self.subscriptions; current; current = current.next) {
    id observer = current.observer;
    if (observer) {
      current.handler(observer, reading);
      previous = current;
    } else if (previous) {
      previous.next = current.next;
    } else {
      self.subscriptions = current.next;
    }
  }
}

- (Signal*)derive:(Handler)handler {
  Signal* derived = [[Signal alloc] init];
  derived.source = self;
  [self addObserver:derived handler:handler];
  return derived;
}

- (Signal*)map:(Reading* (^)(Reading*))transform {
  return [self derive:^(Signal* derived, Reading* reading) {
    [derived send:transform(reading)];
  }];
}

- (Signal*)filter:(BOOL (^)(Reading*))predicate {
  return [self derive:^(Signal* derived, Reading* reading) {
    if (predicate(reading)) [derived send:reading];
  }];
}
@end

@interface Gauge : BenchObject
@property (strong) Signal* input;
@property (strong) Reading* latest;
@property uint64_t total;
@end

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

enum { gauge_count = 8, readings = 40000, readings_between_changes = 4 };

int main(void) {
  Signal* sensor = [[Signal alloc] init];
  Gauge* gauges[gauge_count] = {};
  uint64_t totals[gauge_count] = {};
  for (uint32_t amount = 0; amount < readings; ++amount) {
    @autoreleasepool {
      if (amount % readings_between_changes == 0) {
        uint32_t index = amount / readings_between_changes % gauge_count;
        expect_equal("a gauge's total", gauges[index].total, totals[index]);
        gauges[index] = [[Gauge alloc] initWithSensor:sensor scale:index + 2];
        totals[index] = 0;
      }
      [sensor send:[Reading readingWithAmount:amount]];
      for (uint32_t index = 0; index < gauge_count; ++index) {
        uint64_t scale = index + 2;
        if (gauges[index] && amount % scale != 0) totals[index] += amount * scale;
      }
    }
  }
  return 0;
}
