// First in, first out.
#pragma once

#include "../../root.h"

@class Entry;

@interface Queue : BenchObject
@property (nonatomic, strong) Entry* first;
@property (nonatomic, strong) Entry* last;
- (void)add:(id)object;
- (id)take;
@end
