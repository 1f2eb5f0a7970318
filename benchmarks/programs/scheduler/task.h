// Handles the packets in its mailbox.
#pragma once

#include "../../root.h"

@class Mailbox, Packet, Scheduler;

@interface Task : BenchObject
@property (nonatomic, weak) Scheduler* scheduler;
@property (nonatomic, strong) Mailbox* mailbox;
@property (nonatomic, strong) Task* target;
@property (nonatomic, strong) Task* nextReady;
@property (nonatomic) int priority;
@property (nonatomic, getter=isReady) BOOL ready;
- (void)handle:(Packet*)packet;
- (instancetype)initWithScheduler:(Scheduler*)scheduler priority:(int)priority target:(Task*)target;
@end
