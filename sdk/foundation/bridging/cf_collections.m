// Arrays, dictionaries and sets, in both directions.
// Flags: -fno-objc-arc -Wno-missing-selector-name
#include "bridging.h"

static void refuse_nil(id object, SEL method) {
  if (!object)
    [NSException raise:NSInvalidArgumentException format:@"-%s: nil", sel_getName(method)];
}

static const void** scratch_for(NSUInteger count) {
  return [[NSMutableData dataWithLength:count * sizeof(void*)] mutableBytes];
}

// Gives all the members at the first call.
static NSUInteger enumerate_once(NSFastEnumerationState* state, const void** members,
                                 NSUInteger count) {
  *state =
      (NSFastEnumerationState){.state = 1, .itemsPtr = (id*)members, .mutationsPtr = state->extra};
  return count;
}

static NSEnumerator* enumerator_of(const void** members, NSUInteger count) {
  return [[NSArray arrayWithObjects:(id*)members count:count] objectEnumerator];
}

// Arrays

BRIDGED_CLASS(NSCFArray, NSMutableArray)

- (NSUInteger)count {
  return (NSUInteger)CFArrayGetCount((CFArrayRef)self);
}

- (id)objectAtIndex:(NSUInteger)index {
  CFRange place = checked_range(NSMakeRange(index, 1), self.count, _cmd);
  return (id)CFArrayGetValueAtIndex((CFArrayRef)self, place.location);
}

- (void)addObject:(id)object {
  [self insertObject:object atIndex:self.count];
}

- (void)insertObject:(id)object atIndex:(NSUInteger)index {
  refuse_nil(object, _cmd);
  CFRange place = checked_range(NSMakeRange(index, 0), self.count, _cmd);
  CFArrayReplaceValues((CFMutableArrayRef)self, place, (const void**)&object, 1);
}

- (void)replaceObjectAtIndex:(NSUInteger)index withObject:(id)object {
  refuse_nil(object, _cmd);
  CFRange place = checked_range(NSMakeRange(index, 1), self.count, _cmd);
  CFArraySetValueAtIndex((CFMutableArrayRef)self, place.location, object);
}

- (void)removeObjectAtIndex:(NSUInteger)index {
  CFRange place = checked_range(NSMakeRange(index, 1), self.count, _cmd);
  CFArrayRemoveValueAtIndex((CFMutableArrayRef)self, place.location);
}
@end

    HAS_TYPE_ID(NSArray, CFArrayGetTypeID()) COPIES(Array)

        UPSTREAM(CFArrayGetFirstIndexOfValue);
CFIndex CFArrayGetFirstIndexOfValue(CFArrayRef array, CFRange range, const void* value) {
  if (is_made_by_cf(array)) return upstream_CFArrayGetFirstIndexOfValue(array, range, value);
  NSUInteger index = [(NSArray*)array indexOfObject:(id)value inRange:to_ns_range(range)];
  return index == NSNotFound ? kCFNotFound : (CFIndex)index;
}

static bool holds_at(CFArrayRef array, CFIndex index, const void* value) {
  return CFArrayGetFirstIndexOfValue(array, CFRangeMake(index, 1), value) != kCFNotFound;
}

// Upstream's versions of these two read outside the range.
CFIndex CFArrayGetLastIndexOfValue(CFArrayRef array, CFRange range, const void* value) {
  for (CFIndex index = range.location + range.length - 1; index >= range.location; index--) {
    if (holds_at(array, index, value)) return index;
  }
  return kCFNotFound;
}

CFIndex CFArrayGetCountOfValue(CFArrayRef array, CFRange range, const void* value) {
  CFIndex count = 0;
  for (CFIndex i = 0; i < range.length; i++) count += holds_at(array, range.location + i, value);
  return count;
}

UPSTREAM(CFArrayReplaceValues);
void CFArrayReplaceValues(CFMutableArrayRef array, CFRange range, const void** values,
                          CFIndex count) {
  if (is_made_by_cf(array)) {
    upstream_CFArrayReplaceValues(array, range, values, count);
  } else {
    [(NSMutableArray*)array replaceObjectsInRange:to_ns_range(range)
                             withObjectsFromArray:[NSArray arrayWithObjects:(id*)values
                                                                      count:(NSUInteger)count]];
  }
}

UPSTREAM(CFArraySetValueAtIndex);
void CFArraySetValueAtIndex(CFMutableArrayRef array, CFIndex index, const void* value) {
  if (index == CFArrayGetCount(array)) {
    CFArrayAppendValue(array, value);
  } else {
    upstream_CFArraySetValueAtIndex(array, index, value);
  }
}

// Dictionaries

BRIDGED_CLASS(NSCFDictionary, NSMutableDictionary)

static const void** keys_of(NSDictionary* dictionary) {
  const void** keys = scratch_for(dictionary.count);
  CFDictionaryGetKeysAndValues((CFDictionaryRef)dictionary, keys, NULL);
  return keys;
}

- (NSUInteger)count {
  return (NSUInteger)CFDictionaryGetCount((CFDictionaryRef)self);
}

- (id)objectForKey:(id)key {
  return key ? (id)CFDictionaryGetValue((CFDictionaryRef)self, key) : nil;
}

- (NSEnumerator*)keyEnumerator {
  return enumerator_of(keys_of(self), self.count);
}

- (NSEnumerator*)objectEnumerator {
  const void** values = scratch_for(self.count);
  CFDictionaryGetKeysAndValues((CFDictionaryRef)self, NULL, values);
  return enumerator_of(values, self.count);
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState*)state
                                  objects:(id*)buffer
                                    count:(NSUInteger)room {
  return state->state ? 0 : enumerate_once(state, keys_of(self), self.count);
}

- (void)setObject:(id)object forKey:(id)key {
  refuse_nil(object, _cmd);
  refuse_nil(key, _cmd);
  CFDictionarySetValue((CFMutableDictionaryRef)self, [[key copy] autorelease], object);
}

- (void)removeObjectForKey:(id)key {
  if (key) CFDictionaryRemoveValue((CFMutableDictionaryRef)self, key);
}
@end

    HAS_TYPE_ID(NSDictionary, CFDictionaryGetTypeID()) COPIES(Dictionary)

        UPSTREAM(CFDictionaryAddValue);
void CFDictionaryAddValue(CFMutableDictionaryRef dictionary, const void* key, const void* value) {
  if (is_made_by_cf(dictionary) || !CFDictionaryContainsKey(dictionary, key)) {
    upstream_CFDictionaryAddValue(dictionary, key, value);
  }
}

// What Core Foundation sends to Foundation's dictionaries.
@implementation NSDictionary (BatonBridging)
- (CFIndex)_cfCountOfValue:(id)value {
  return (CFIndex)[self allKeysForObject:value].count;
}
@end

@implementation NSMutableDictionary (BatonBridging)
- (void)_cfSetValue:(id)key:(id)value {
  self[key] = value;
}

- (void)_cfReplaceValue:(id)key:(id)value {
  if (self[key]) self[key] = value;
}
@end

// Sets

BRIDGED_CLASS(NSCFSet, NSMutableSet)

static const void** members_of(NSSet* set) {
  const void** members = scratch_for(set.count);
  CFSetGetValues((CFSetRef)set, members);
  return members;
}

- (NSUInteger)count {
  return (NSUInteger)CFSetGetCount((CFSetRef)self);
}

- (id)member:(id)object {
  return object ? (id)CFSetGetValue((CFSetRef)self, object) : nil;
}

- (NSEnumerator*)objectEnumerator {
  return enumerator_of(members_of(self), self.count);
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState*)state
                                  objects:(id*)buffer
                                    count:(NSUInteger)room {
  return state->state ? 0 : enumerate_once(state, members_of(self), self.count);
}

- (void)addObject:(id)object {
  refuse_nil(object, _cmd);
  CFSetAddValue((CFMutableSetRef)self, object);
}

- (void)removeObject:(id)object {
  if (object) CFSetRemoveValue((CFMutableSetRef)self, object);
}

- (void)removeAllObjects {
  CFSetRemoveAllValues((CFMutableSetRef)self);
}
@end

HAS_TYPE_ID(NSSet, CFSetGetTypeID())
COPIES(Set)

// What Core Foundation sends to Foundation's sets.
@implementation NSSet (BatonBridging)
- (id)_cfGetValue:(id)value {
  return [self member:value];
}

- (void)_cfGetValues:(id*)values {
  [self.allObjects getObjects:values];
}
@end

@implementation NSMutableSet (BatonBridging)
- (void)_cfSetValue:(id)value {
  [[value retain] autorelease];
  [self removeObject:value];
  [self addObject:value];
}

- (void)_cfReplaceValue:(id)value {
  if ([self member:value]) [self _cfSetValue:value];
}
@end
