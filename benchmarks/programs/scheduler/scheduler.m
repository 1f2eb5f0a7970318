#include "scheduler.h"

#include "mailbox.h"
#include "packet.h"
#include "task.h"

@implementation Scheduler
- (void)makeReady:(Task*)task {
  task.ready = YES;
  Task* previous = nil;
  Task* next = self.firstReady;
  while (next && next.priority >= task.priority) {
    previous = next;
    next = next.nextReady;
  }
  task.nextReady = next;
  if (previous) {
    previous.nextReady = task;
  } else {
    self.firstReady = task;
  }
}
- (void)deliver:(Packet*)packet to:(Task*)task {
  [task.mailbox add:packet];
  if (!task.isReady) [self makeReady:task];
}
- (void)run {
  while (self.firstReady) {
    Task* task = self.firstReady;
    self.firstReady = task.nextReady;
    task.nextReady = nil;
    task.ready = NO;
    [task handle:[task.mailbox take]];
    if (!task.isReady && ![task.mailbox isEmpty]) [self makeReady:task];
  }
}
@end
