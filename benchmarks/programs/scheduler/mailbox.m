#include "mailbox.h"

#include "packet.h"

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
