// An expression with an operator.
#pragma once

#include "../../root.h"
#include "expression.h"

@interface Binary : BenchObject <Expression>
@property (nonatomic) char operation;
@property (nonatomic, strong) Expression left;
@property (nonatomic, strong) Expression right;
@end
