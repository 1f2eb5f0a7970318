#include "task.h"

#include "mailbox.h"
#include "packet.h"
#include "scheduler.h"

@implementation Task
- (instancetype)initWithScheduler:(Scheduler*)scheduler
                         priority:(int)priority
                           target:(Task*)target {
  if ((self = [super init])) {
    _scheduler = scheduler;
    _mailbox = [[Mailbox alloc] init];
    _priority = priority;
    _target = target;
  }
  return self;
}
// A plain task is a relay.
- (void)handle:(Packet*)packet {
  packet.payload += 1;
  [self.scheduler deliver:packet to:self.target];
}
@end
