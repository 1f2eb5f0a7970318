// Key-value coding's view of an ordered set, through which changes are observed.
#import <Foundation/Foundation.h>
#import <objc/message.h>

@interface BatonOrderedSetProxy : NSMutableOrderedSet
@property (nonatomic) id owner;
@property (nonatomic, copy) NSString* key;
@end

@implementation BatonOrderedSetProxy

// NSMutableOrderedSet's -init ends in this.
- (instancetype)initWithObjects:(const id[])objects count:(NSUInteger)count {
  return self;
}

- (NSOrderedSet*)contents {
  return [_owner valueForKey:_key] ?: [NSOrderedSet orderedSet];
}

- (NSUInteger)count {
  return self.contents.count;
}

- (id)objectAtIndex:(NSUInteger)index {
  return self.contents[index];
}

- (NSUInteger)indexOfObject:(id)object {
  return [self.contents indexOfObject:object];
}

- (BOOL)containsObject:(id)object {
  return [self.contents containsObject:object];
}

- (NSEnumerator*)objectEnumerator {
  return self.contents.objectEnumerator;
}

- (NSEnumerator*)reverseObjectEnumerator {
  return self.contents.reverseObjectEnumerator;
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState*)state
                                  objects:(__unsafe_unretained id[])buffer
                                    count:(NSUInteger)count {
  state->mutationsPtr = &state->extra[0];
  state->itemsPtr = buffer;
  NSUInteger given = 0;
  while (given < count && state->state < self.count) buffer[given++] = self[state->state++];
  return given;
}

// The owner's method whose name has the capitalized key between these, or null.
- (SEL)accessorFrom:(NSString*)start to:(NSString*)end {
  NSString* initial = [_key substringToIndex:1].uppercaseString;
  SEL selector = NSSelectorFromString(
      [@[ start, initial, [_key substringFromIndex:1], end ] componentsJoinedByString:@""]);
  return [_owner respondsToSelector:selector] ? selector : NULL;
}

- (void)change:(NSKeyValueChange)kind
            at:(NSUInteger)index
          with:(void(NS_NOESCAPE ^)(NSMutableOrderedSet*))change {
  if (index >= self.count + (kind == NSKeyValueChangeInsertion)) {
    [NSException raise:NSRangeException
                format:@"The index %lu is beyond the ordered set '%@'", (unsigned long)index, _key];
  }
  NSIndexSet* indexes = [NSIndexSet indexSetWithIndex:index];
  [_owner willChange:kind valuesAtIndexes:indexes forKey:_key];
  @try {
    id value = [_owner valueForKey:_key];
    if ([value isKindOfClass:NSMutableOrderedSet.class] && ![self accessorFrom:@"set" to:@":"])
      return change(value);
    NSMutableOrderedSet* changed = [self.contents mutableCopy];
    change(changed);
    [_owner setValue:changed forKey:_key];
  } @finally {
    [_owner didChange:kind valuesAtIndexes:indexes forKey:_key];
  }
}

- (void)insertObject:(id)object atIndex:(NSUInteger)index {
  if ([self containsObject:object]) return;
  SEL insert = [self accessorFrom:@"insertObject:in" to:@"AtIndex:"];
  if (insert)
    return ((void (*)(id, SEL, id, NSUInteger))(void*)objc_msgSend)(_owner, insert, object, index);
  [self change:NSKeyValueChangeInsertion
            at:index
          with:^(NSMutableOrderedSet* set) {
            [set insertObject:object atIndex:index];
          }];
}

- (void)removeObjectAtIndex:(NSUInteger)index {
  SEL remove = [self accessorFrom:@"removeObjectFrom" to:@"AtIndex:"];
  if (remove) return ((void (*)(id, SEL, NSUInteger))(void*)objc_msgSend)(_owner, remove, index);
  [self change:NSKeyValueChangeRemoval
            at:index
          with:^(NSMutableOrderedSet* set) {
            [set removeObjectAtIndex:index];
          }];
}

- (void)replaceObjectAtIndex:(NSUInteger)index withObject:(id)object {
  NSUInteger present = [self indexOfObject:object];
  if (present != NSNotFound && present != index) return;
  if ([self accessorFrom:@"insertObject:in" to:@"AtIndex:"]) {
    [self removeObjectAtIndex:index];
    return [self insertObject:object atIndex:index];
  }
  [self change:NSKeyValueChangeReplacement
            at:index
          with:^(NSMutableOrderedSet* set) {
            [set replaceObjectAtIndex:index withObject:object];
          }];
}

@end

@implementation NSObject (BatonOrderedSets)

- (NSMutableOrderedSet*)mutableOrderedSetValueForKey:(NSString*)key {
  BatonOrderedSetProxy* proxy = [BatonOrderedSetProxy new];
  proxy.owner = self;
  proxy.key = key;
  return proxy;
}

- (NSMutableOrderedSet*)mutableOrderedSetValueForKeyPath:(NSString*)keyPath {
  NSRange dot = [keyPath rangeOfString:@"."];
  if (dot.length == 0) return [self mutableOrderedSetValueForKey:keyPath];
  id next = [self valueForKey:[keyPath substringToIndex:dot.location]];
  return [next mutableOrderedSetValueForKeyPath:[keyPath substringFromIndex:NSMaxRange(dot)]];
}

@end
