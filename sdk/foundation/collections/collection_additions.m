// Additions to arrays, dictionaries and indexes.
#import <Foundation/Foundation.h>

#import "foundation/files/file_errors.h"

static id read_property_list(NSURL* url, Class kind, NSError** error) {
  NSData* data = [NSData dataWithContentsOfURL:url options:0 error:error];
  if (!data) return nil;
  id list = [NSPropertyListSerialization propertyListWithData:data
                                                      options:0
                                                       format:NULL
                                                        error:NULL];
  if ([list isKindOfClass:kind]) return list;
  if (error)
    *error = [NSError errorWithDomain:NSCocoaErrorDomain
                                 code:NSFileReadCorruptFileError
                             userInfo:@{NSURLErrorKey : url}];
  return nil;
}

// NSPropertyListSerialization says that anything is one, and then writes descriptions.
static BOOL is_property_list(id object) {
  if ([object isKindOfClass:NSDictionary.class]) {
    for (id key in object) {
      if (![key isKindOfClass:NSString.class] || !is_property_list(object[key])) return NO;
    }
    return YES;
  }
  if ([object isKindOfClass:NSArray.class]) {
    for (id element in object) {
      if (!is_property_list(element)) return NO;
    }
    return YES;
  }
  return [object isKindOfClass:NSString.class] || [object isKindOfClass:NSNumber.class] ||
         [object isKindOfClass:NSData.class] || [object isKindOfClass:NSDate.class];
}

static BOOL write_property_list(id list, NSURL* url, NSError** error) {
  if (!is_property_list(list)) {
    if (error)
      *error = [NSError errorWithDomain:NSCocoaErrorDomain
                                   code:NSPropertyListWriteInvalidError
                               userInfo:nil];
    return NO;
  }
  NSData* data = [NSPropertyListSerialization dataWithPropertyList:list
                                                            format:NSPropertyListXMLFormat_v1_0
                                                           options:0
                                                             error:error];
  if (!data) return NO;
  if ([data writeToURL:url atomically:YES]) return YES;
  if (error) *error = baton_file_error(errno, url.path, NSFileWriteUnknownError);
  return NO;
}

@implementation NSArray (BatonAdditions)

+ (NSArray*)arrayWithContentsOfURL:(NSURL*)url error:(NSError**)error {
  return [[self alloc] initWithContentsOfURL:url error:error];
}

- (NSArray*)initWithContentsOfURL:(NSURL*)url error:(NSError**)error {
  NSArray* list = read_property_list(url, NSArray.class, error);
  return list ? [self initWithArray:list] : nil;
}

- (BOOL)writeToURL:(NSURL*)url error:(NSError**)error {
  return write_property_list(self, url, error);
}

@end

@implementation NSDictionary (BatonAdditions)

+ (NSDictionary*)dictionaryWithContentsOfURL:(NSURL*)url error:(NSError**)error {
  return [[self alloc] initWithContentsOfURL:url error:error];
}

- (NSDictionary*)initWithContentsOfURL:(NSURL*)url error:(NSError**)error {
  NSDictionary* list = read_property_list(url, NSDictionary.class, error);
  return list ? [self initWithDictionary:list] : nil;
}

- (BOOL)writeToURL:(NSURL*)url error:(NSError**)error {
  return write_property_list(self, url, error);
}

- (void)getObjects:(__unsafe_unretained id[])objects
           andKeys:(__unsafe_unretained id[])keys
             count:(NSUInteger)count {
  NSUInteger index = 0;
  for (id key in self) {
    if (index == count) break;
    if (objects) objects[index] = self[key];
    if (keys) keys[index] = key;
    index++;
  }
}

+ (id)sharedKeySetForKeys:(NSArray*)keys {
  return [NSSet setWithArray:keys];
}

@end

@implementation NSMutableDictionary (BatonAdditions)

+ (NSMutableDictionary*)dictionaryWithSharedKeySet:(id)keySet {
  return [NSMutableDictionary dictionaryWithCapacity:((NSSet*)keySet).count];
}

@end

typedef BOOL (^IndexTest)(NSUInteger index, BOOL* stop);
static const NSRange every_index = {0, NSNotFound};

@implementation NSIndexSet (BatonAdditions)

- (NSIndexSet*)indexesInRange:(NSRange)range
                      options:(NSEnumerationOptions)options
                  passingTest:(IndexTest)test {
  NSMutableIndexSet* passed = [NSMutableIndexSet indexSet];
  const bool reverse = options & NSEnumerationReverse;
  // Upstream finds nothing below an index that is far past the last.
  NSUInteger index = reverse ? [self indexLessThanIndex:MIN(NSMaxRange(range), self.lastIndex + 1)]
                             : [self indexGreaterThanOrEqualToIndex:range.location];
  for (BOOL stop = NO; !stop && index != NSNotFound && NSLocationInRange(index, range);) {
    if (test(index, &stop)) [passed addIndex:index];
    index = reverse ? [self indexLessThanIndex:index] : [self indexGreaterThanIndex:index];
  }
  return passed;
}

- (NSIndexSet*)indexesWithOptions:(NSEnumerationOptions)options passingTest:(IndexTest)test {
  return [self indexesInRange:every_index options:options passingTest:test];
}

- (NSIndexSet*)indexesPassingTest:(IndexTest)test {
  return [self indexesWithOptions:0 passingTest:test];
}

- (NSUInteger)indexInRange:(NSRange)range
                   options:(NSEnumerationOptions)options
               passingTest:(IndexTest)test {
  IndexTest first = ^(NSUInteger index, BOOL* stop) {
    BOOL passes = test(index, stop);
    if (passes) *stop = YES;
    return passes;
  };
  return [self indexesInRange:range options:options passingTest:first].firstIndex;
}

- (NSUInteger)indexWithOptions:(NSEnumerationOptions)options passingTest:(IndexTest)test {
  return [self indexInRange:every_index options:options passingTest:test];
}

- (NSUInteger)indexPassingTest:(IndexTest)test {
  return [self indexWithOptions:0 passingTest:test];
}

@end

@implementation NSIndexPath (BatonAdditions)

- (void)getIndexes:(NSUInteger*)indexes range:(NSRange)range {
  if (range.location > self.length || range.length > self.length - range.location) {
    [NSException raise:NSRangeException
                format:@"The range %@ is beyond %@", NSStringFromRange(range), self];
  }
  for (NSUInteger i = 0; i < range.length; i++)
    indexes[i] = [self indexAtPosition:range.location + i];
}

@end
