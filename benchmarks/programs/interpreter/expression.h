// A node of the syntax tree.
#pragma once

#include "../../root.h"

@class Scope, Value;

@protocol Expression
- (Value*)evaluateIn:(Scope*)scope;
@end
typedef id<Expression> Expression;
