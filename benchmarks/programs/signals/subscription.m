#include "subscription.h"

@implementation Subscription
// Without Foundation a block has no -copy, which a synthesized setter would send.
- (void)setHandler:(Handler)handler {
  _handler = handler;
}
@end
