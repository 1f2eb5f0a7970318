#include "account.h"

// Only a getter that can release nothing is inlined across files.
__attribute__((pure, nothrow, noinline)) uintptr_t return_address(void) {
  return (uintptr_t)__builtin_return_address(0);
}

@implementation Account
- (uintptr_t)site {
  return return_address() - 1;
}
@end
