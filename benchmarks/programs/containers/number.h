// A boxed integer, which can be a key.
#pragma once

#include "../../root.h"

@interface Number : BenchObject
@property (nonatomic, readonly) uint32_t value;
+ (instancetype)numberWithValue:(uint32_t)value;
- (instancetype)initWithValue:(uint32_t)value;
- (uint32_t)hash;
- (BOOL)isEqualToNumber:(Number*)other;
- (int)compare:(Number*)other;
@end
