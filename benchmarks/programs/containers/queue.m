#include "queue.h"

#include "entry.h"

@implementation Queue
- (void)add:(id)object {
  Entry* entry = [[Entry alloc] init];
  entry.object = object;
  if (self.last) {
    self.last.next = entry;
  } else {
    self.first = entry;
  }
  self.last = entry;
}
- (id)take {
  Entry* entry = self.first;
  self.first = entry.next;
  if (!self.first) self.last = nil;
  return entry.object;
}
@end
