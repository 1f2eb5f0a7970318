// A stream of readings.
#pragma once

#include "../../root.h"
#include "subscription.h"

@class Reading;

@interface Signal : BenchObject
@property (nonatomic, strong) Signal* source;
@property (nonatomic, strong) Subscription* subscriptions;
- (void)addObserver:(id)observer handler:(Handler)handler;
- (void)send:(Reading*)reading;
- (Signal*)map:(Reading* (^)(Reading*))transform;
- (Signal*)filter:(BOOL (^)(Reading*))predicate;
@end
