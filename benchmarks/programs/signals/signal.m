#include "signal.h"

#include "reading.h"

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
