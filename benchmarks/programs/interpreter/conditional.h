// An expression that chooses between two.
#pragma once

#include "../../root.h"
#include "expression.h"

@interface Conditional : BenchObject <Expression>
@property (nonatomic, strong) Expression condition;
@property (nonatomic, strong) Expression consequent;
@property (nonatomic, strong) Expression alternative;
@end
