// One class from a library of today's ABI, and one from a library of the fragile ABI.
#pragma once

#include <objc/BatonObject.h>

@protocol Measured
- (int)measure:(BatonObject*)other;
@end

Protocol* modern_protocol(void);

@interface Modern : BatonObject <Measured>
- (void)fill;
- (BOOL)isFilled;
@end

@interface Fragile : BatonObject <Measured> {
 @public
  int number;
}
@end
