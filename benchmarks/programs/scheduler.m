// Runs tasks by priority, which pass packets from producers through relays to consumers.
// scheduler.cpp is the same program in C++.
#include "../root.h"
#include "program.h"

@class Scheduler;

@interface Packet : BenchObject
@property (nonatomic) uint64_t payload;
@property (nonatomic, strong) Packet* next;
@end

@implementation Packet
+ (instancetype)packetWithPayload:(uint64_t)payload {
  Packet* packet = [[self alloc] init];
  packet.payload = payload;
  return packet;
}
@end

@interface Mailbox : BenchObject
@property (nonatomic, strong) Packet* first;
@property (nonatomic, strong) Packet* last;
@end

@implementation Mailbox
- (BOOL)isEmpty {
  return self.first == nil;
}
- (void)add:(Packet*)packet {
  if ([self isEmpty]) {
    self.first = packet;
  } else {
    self.last.next = packet;
  }
  self.last = packet;
}
- (Packet*)take {
  Packet* packet = self.first;
  self.first = packet.next;
  packet.next = nil;
  if ([self isEmpty]) self.last = nil;
  return packet;
}
@end

@interface Task : BenchObject
@property (nonatomic, weak) Scheduler* scheduler;
@property (nonatomic, strong) Mailbox* mailbox;
@property (nonatomic, strong) Task* target;
@property (nonatomic, strong) Task* nextReady;
@property (nonatomic) int priority;
@property (nonatomic, getter=isReady) BOOL ready;
- (void)handle:(Packet*)packet;
@end

@interface Scheduler : BenchObject
@property (nonatomic, strong) Task* firstReady;
- (void)deliver:(Packet*)packet to:(Task*)task;
@end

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

@interface Producer : Task
@end

@implementation Producer
// Its own packet counts down.
- (void)handle:(Packet*)packet {
  Scheduler* scheduler = self.scheduler;
  [scheduler deliver:[Packet packetWithPayload:packet.payload] to:self.target];
  packet.payload -= 1;
  if (packet.payload != 0) [scheduler deliver:packet to:self];
}
@end

@interface Consumer : Task
@property (nonatomic) uint64_t sum;
@end

@implementation Consumer
- (void)handle:(Packet*)packet {
  self.sum += packet.payload;
}
@end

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

enum { rounds = 12, chains = 4, relays = 3, packets = 1000 };

int main(void) {
  for (int round = 0; round < rounds; ++round) {
    @autoreleasepool {
      Scheduler* scheduler = [[Scheduler alloc] init];
      Consumer* consumer = [[Consumer alloc] initWithScheduler:scheduler priority:2 target:nil];
      for (int chain = 0; chain < chains; ++chain) {
        Task* task = consumer;
        for (int relay = 0; relay < relays; ++relay) {
          task = [[Task alloc] initWithScheduler:scheduler
                                        priority:1 + (chain + relay) % 2
                                          target:task];
        }
        task = [[Producer alloc] initWithScheduler:scheduler priority:1 target:task];
        [scheduler deliver:[Packet packetWithPayload:packets] to:task];
      }
      [scheduler run];
      expect_equal("the consumer's sum", consumer.sum,
                   (uint64_t)chains * (packets * (packets + 1) / 2 + packets * relays));
    }
  }
  return 0;
}
