// Runs tasks by priority, which pass packets from producers through relays to consumers.
// ../scheduler.cpp is the same program in C++.
#include "../program.h"
#include "consumer.h"
#include "packet.h"
#include "producer.h"
#include "scheduler.h"
#include "task.h"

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
