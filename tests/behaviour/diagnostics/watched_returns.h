// Callers and callees compiled with ARC, for watched_pools.m.
#pragma once

#include <objc/BatonObject.h>

@interface Item : BatonObject
+ (id)item;
@end

// Its -dealloc has one result handed off.
@interface Busy : Item
@end

void claim_item(void);
