#include "packet.h"

@implementation Packet
+ (instancetype)packetWithPayload:(uint64_t)payload {
  Packet* packet = [[self alloc] init];
  packet.payload = payload;
  return packet;
}
@end
