// The environment variables as a program meets them. CMakeLists.txt sets their values.
#include <objc/BatonObject.h>

#include "check.h"

@interface Traced : BatonObject
@end

@implementation Traced
+ (void)load {
}
+ (void)initialize {
}
@end

@implementation Traced (Extra)
+ (void)load {
}
@end

OUTPUT_TEST(help, "OBJC_HELP .*NSZombieEnabled  +never free.*OBJC_DEBUG_MISSING_POOLS  +warn") {}

OUTPUT_TEST(bad_value, "ignoring NSZombieEnabled=.perhaps.: expected YES or NO") {}

// Nothing between these two is on, and no other value is refused.
OUTPUT_TEST(
    values,
    "expected YES or NO..?objc: set any.*OPTIONS is on..?objc: OBJC_PRINT_LOAD_METHODS is") {}

OUTPUT_TEST(loads, "LOAD: ..Traced load.*LOAD: ..Traced.Extra. load") {}

OUTPUT_TEST(initializes, "INITIALIZE: calling ..BatonObject initialize.*calling ..Traced init") {
  [Traced self];
}
