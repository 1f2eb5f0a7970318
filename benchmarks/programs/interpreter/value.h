// A boxed integer.
#pragma once

#include "../../root.h"

@interface Value : BenchObject
@property (nonatomic) int64_t integer;
+ (instancetype)valueWithInteger:(int64_t)integer;
- (BOOL)isTrue;
@end
