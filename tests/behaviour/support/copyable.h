// A class whose copies can be told from their originals. Not for ARC.
#pragma once

#include "tracked.h"

@interface Copyable : Tracked
@end

@implementation Copyable
- (id)copyWithZone:(void*)zone {
  if (value < 0) @throw [Copyable class];
  Copyable* copy = [Copyable new];
  copy->value = value + 1;
  return copy;
}
- (id)mutableCopy {
  Copyable* copy = [Copyable new];
  copy->value = value + 100;
  return copy;
}
@end
