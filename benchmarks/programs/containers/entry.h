// A link of a chain.
#pragma once

#include "../../root.h"

@class Number;

@interface Entry : BenchObject
@property (nonatomic, strong) Number* key;
@property (nonatomic, strong) id object;
@property (nonatomic, strong) Entry* next;
@end
