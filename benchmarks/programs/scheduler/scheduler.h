// Runs the tasks that have packets, by priority.
#pragma once

#include "../../root.h"

@class Packet, Task;

@interface Scheduler : BenchObject
@property (nonatomic, strong) Task* firstReady;
- (void)deliver:(Packet*)packet to:(Task*)task;
- (void)run;
@end
