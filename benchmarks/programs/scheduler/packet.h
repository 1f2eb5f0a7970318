// What tasks pass to each other.
#pragma once

#include "../../root.h"

@interface Packet : BenchObject
@property (nonatomic) uint64_t payload;
@property (nonatomic, strong) Packet* next;
+ (instancetype)packetWithPayload:(uint64_t)payload;
@end
