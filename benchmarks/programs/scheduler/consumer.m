#include "consumer.h"

#include "packet.h"

@implementation Consumer
- (void)handle:(Packet*)packet {
  self.sum += packet.payload;
}
@end
