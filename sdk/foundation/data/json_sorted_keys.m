// NSJSONWritingSortedKeys. Upstream's writer takes keys in the order in which they are enumerated.
#import <Foundation/Foundation.h>

static id with_sorted_keys(id object);

@interface BatonSortedDictionary : NSDictionary
@property (nonatomic) NSDictionary* contents;
@property (nonatomic) NSArray* sortedKeys;
@end

@implementation BatonSortedDictionary

// NSDictionary's -init ends in this.
- (instancetype)initWithObjects:(const id[])objects
                        forKeys:(const id<NSCopying>[])keys
                          count:(NSUInteger)count {
  return self;
}

- (NSUInteger)count {
  return _sortedKeys.count;
}

- (id)objectForKey:(id)key {
  return with_sorted_keys(_contents[key]);
}

- (NSEnumerator*)keyEnumerator {
  return _sortedKeys.objectEnumerator;
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState*)state
                                  objects:(__unsafe_unretained id[])buffer
                                    count:(NSUInteger)count {
  return [_sortedKeys countByEnumeratingWithState:state objects:buffer count:count];
}

@end

static id with_sorted_keys(id object) {
  if ([object isKindOfClass:NSArray.class]) {
    NSMutableArray* elements = [NSMutableArray array];
    for (id element in object) [elements addObject:with_sorted_keys(element)];
    return elements;
  }
  if (![object isKindOfClass:NSDictionary.class]) return object;
  BatonSortedDictionary* sorted = [BatonSortedDictionary new];
  sorted.contents = object;
  // It is for the writer to refuse a key that is no string.
  sorted.sortedKeys = [[object allKeys] sortedArrayUsingComparator:^(id a, id b) {
    return [[a description] compare:[b description] options:NSLiteralSearch];
  }];
  return sorted;
}

@implementation NSJSONSerialization (BatonSortedKeys)

+ (void)load {
  method_exchangeImplementations(
      class_getClassMethod(self, @selector(dataWithJSONObject:options:error:)),
      class_getClassMethod(self, @selector(baton_dataWithJSONObject:options:error:)));
}

+ (NSData*)baton_dataWithJSONObject:(id)object
                            options:(NSJSONWritingOptions)options
                              error:(NSError**)error {
  if (options & NSJSONWritingSortedKeys) object = with_sorted_keys(object);
  return [self baton_dataWithJSONObject:object options:options error:error];
}

@end
