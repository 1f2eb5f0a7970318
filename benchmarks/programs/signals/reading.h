// What a sensor sends.
#pragma once

#include "../../root.h"

@interface Reading : BenchObject
@property (nonatomic) uint32_t amount;
+ (instancetype)readingWithAmount:(uint32_t)amount;
@end
