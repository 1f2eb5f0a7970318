// An expression that calls a function.
#pragma once

#include "../../root.h"
#include "expression.h"

@interface Call : BenchObject <Expression>
@property (nonatomic, strong) Expression callee;
@property (nonatomic, strong) Expression argument;
@end
