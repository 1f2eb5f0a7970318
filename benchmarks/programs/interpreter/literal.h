// An expression that is a constant.
#pragma once

#include "../../root.h"
#include "expression.h"

@class Value;

@interface Literal : BenchObject <Expression>
@property (nonatomic, strong) Value* constant;
@end
