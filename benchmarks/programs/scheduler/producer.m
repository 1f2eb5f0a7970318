#include "producer.h"

#include "packet.h"
#include "scheduler.h"

@implementation Producer
// Its own packet counts down.
- (void)handle:(Packet*)packet {
  Scheduler* scheduler = self.scheduler;
  [scheduler deliver:[Packet packetWithPayload:packet.payload] to:self.target];
  packet.payload -= 1;
  if (packet.payload != 0) [scheduler deliver:packet to:self];
}
@end
