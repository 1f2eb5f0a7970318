// A class that overrides -retain, -release and -autorelease, and counts the calls. Not for ARC.
#pragma once

#include "tracked.h"

static int retains, releases, autoreleases;

static inline void forget_calls(void) { retains = releases = autoreleases = 0; }

@interface Overriding : Tracked {
 @public
  void (*on_retain)(id self);
}
@end

@implementation Overriding
- (instancetype)retain {
  SHARED_ADD(retains, 1);
  if (on_retain) on_retain(self);
  return [super retain];
}
- (oneway void)release {
  SHARED_ADD(releases, 1);
  [super release];
}
- (instancetype)autorelease {
  SHARED_ADD(autoreleases, 1);
  return [super autorelease];
}
@end

static inline Class tracked_or_overriding(bool overriding) {
  return objc_lookUpClass(overriding ? "Overriding" : "Tracked");
}
