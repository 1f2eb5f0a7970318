// An expression that looks a name up.
#pragma once

#include "../../root.h"
#include "expression.h"

@interface Variable : BenchObject <Expression>
@property (nonatomic) char symbol;
@end
