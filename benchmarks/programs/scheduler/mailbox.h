// The packets that wait for a task.
#pragma once

#include "../../root.h"

@class Packet;

@interface Mailbox : BenchObject
@property (nonatomic, strong) Packet* first;
@property (nonatomic, strong) Packet* last;
- (BOOL)isEmpty;
- (void)add:(Packet*)packet;
- (Packet*)take;
@end
