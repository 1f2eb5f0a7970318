// A value that can be called.
#pragma once

#include "expression.h"
#include "value.h"

@class Scope;

@interface Function : Value
@property (nonatomic) char parameter;
@property (nonatomic, strong) Expression body;
@property (nonatomic, weak) Scope* globals;
- (Value*)applyTo:(Value*)argument;
@end
