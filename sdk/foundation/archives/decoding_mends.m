// Faults that keep upstream from reading its own archives.
// Flags: -fno-objc-arc -Wno-objc-protocol-method-implementation
#import <Foundation/Foundation.h>

@interface GSCountedSet : NSCountedSet
@end

// Upstream's sets only half of each count.
@implementation GSCountedSet (BatonDecoding)
- (id)initWithCoder:(NSCoder*)coder {
  unsigned members = 0;
  [coder decodeValueOfObjCType:@encode(unsigned) at:&members];
  self = [self initWithCapacity:0];
  while (members-- > 0) {
    id member = nil;
    unsigned times = 0;
    [coder decodeValueOfObjCType:@encode(id) at:&member];
    [coder decodeValueOfObjCType:@encode(unsigned) at:&times];
    while (times-- > 0) [self addObject:member];
    [member release];
  }
  return self;
}
@end

@interface GSPlaceholderValue : NSValue
@end

// Upstream's logs a warning, although its own decoder sends this for every value.
@implementation GSPlaceholderValue (BatonDecoding)
- (oneway void)release {
}
@end
