// Enumerating the runs of an attributed string.
#import <Foundation/Foundation.h>

// Gives the value at `index`, and the longest run of it within `limits`.
typedef id (^Lookup)(NSUInteger index, NSRange* run, NSRange limits);

static void enumerate(NSAttributedString* text, NSRange rest,
                      NSAttributedStringEnumerationOptions options, Lookup lookup,
                      void (^block)(id, NSRange, BOOL*)) {
  if (rest.location > text.length || rest.length > text.length - rest.location) {
    [NSException raise:NSRangeException
                format:@"The range %@ is beyond a string's %lu characters", NSStringFromRange(rest),
                       (unsigned long)text.length];
  }
  const bool reverse = options & NSAttributedStringEnumerationReverse;
  for (BOOL stop = NO; !stop && rest.length > 0;) {
    NSRange run;
    id value = lookup(reverse ? NSMaxRange(rest) - 1 : rest.location, &run, rest);
    rest.length -= run.length;
    // The block may change the run's length, so what follows it is counted from the end.
    NSUInteger following = text.length - NSMaxRange(run);
    block(value, run, &stop);
    if (!reverse) rest.location = text.length - following;
  }
}

@implementation NSAttributedString (BatonAdditions)

- (void)enumerateAttributesInRange:(NSRange)range
                           options:(NSAttributedStringEnumerationOptions)options
                        usingBlock:(void (^)(NSDictionary<NSAttributedStringKey, id>*, NSRange,
                                             BOOL*))block {
  Lookup lookup = ^(NSUInteger index, NSRange* run, NSRange limits) {
    return [self attributesAtIndex:index longestEffectiveRange:run inRange:limits];
  };
  enumerate(self, range, options, lookup, block);
}

- (void)enumerateAttribute:(NSAttributedStringKey)name
                   inRange:(NSRange)range
                   options:(NSAttributedStringEnumerationOptions)options
                usingBlock:(void (^)(id, NSRange, BOOL*))block {
  Lookup lookup = ^(NSUInteger index, NSRange* run, NSRange limits) {
    return [self attribute:name atIndex:index longestEffectiveRange:run inRange:limits];
  };
  enumerate(self, range, options, lookup, block);
}

@end
