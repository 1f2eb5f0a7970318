// Adds up some of the readings of a sensor.
#pragma once

#include "../../root.h"

@class Reading, Signal;

@interface Gauge : BenchObject
@property (strong) Signal* input;
@property (strong) Reading* latest;
@property uint64_t total;
- (instancetype)initWithSensor:(Signal*)sensor scale:(uint32_t)scale;
@end
