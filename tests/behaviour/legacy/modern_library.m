// Today's ABI, with ivars that the subclasses' compilers do not see.
#include <string.h>

#include "mixed.h"

// Older code names a class through this symbol, which today's ABI does not emit.
const long __objc_class_name_Modern = 0;

static const char filling[] = "twenty-one characters";

Protocol* modern_protocol(void) { return @protocol(Measured); }

@implementation Modern {
  char unseen[sizeof filling];
}
- (int)measure:(BatonObject*)other {
  return 1;
}
- (void)fill {
  memcpy(unseen, filling, sizeof filling);
}
- (BOOL)isFilled {
  return memcmp(unseen, filling, sizeof filling) == 0;
}
@end
