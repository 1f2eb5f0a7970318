// One binding of a name, inside other scopes.
#pragma once

#include "../../root.h"

@class Value;

@interface Scope : BenchObject
@property (nonatomic) char name;
@property (nonatomic, strong) Value* value;
@property (nonatomic, strong) Scope* outer;
+ (instancetype)scopeBinding:(char)name to:(Value*)value inside:(Scope*)outer;
- (Value*)valueOf:(char)name;
@end
