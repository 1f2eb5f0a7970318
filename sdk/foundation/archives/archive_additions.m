// Additions to keyed archives.
#define EXPOSE_NSKeyedArchiver_IVARS 1
#import <Foundation/Foundation.h>

NSString* const NSKeyedArchiveRootObjectKey = @"root";

@implementation NSKeyedArchiver (BatonAdditions)

- (instancetype)initRequiringSecureCoding:(BOOL)requiresSecureCoding {
  if ((self = [self initForWritingWithMutableData:[NSMutableData data]])) {
    self.requiresSecureCoding = requiresSecureCoding;
  }
  return self;
}

- (NSData*)encodedData {
  if (_data.length == 0) [self finishEncoding];
  return [_data copy];
}

@end

static BOOL is_keyed_archive(NSData* data) {
  NSDictionary* list = data.length ? [NSPropertyListSerialization propertyListWithData:data
                                                                               options:0
                                                                                format:NULL
                                                                                 error:NULL]
                                   : nil;
  return [list isKindOfClass:NSDictionary.class] &&
         [list[@"$objects"] isKindOfClass:NSArray.class] &&
         [list[@"$top"] isKindOfClass:NSDictionary.class];
}

@implementation NSKeyedUnarchiver (BatonAdditions)

- (instancetype)initForReadingFromData:(NSData*)data error:(NSError**)error {
  if (!is_keyed_archive(data)) {
    NSDictionary* details = @{NSLocalizedDescriptionKey : @"The data is no keyed archive"};
    if (error)
      *error = [NSError errorWithDomain:NSCocoaErrorDomain
                                   code:NSCoderReadCorruptError
                               userInfo:details];
    return nil;
  }
  if ((self = [self initForReadingWithData:data])) self.requiresSecureCoding = YES;
  return self;
}

@end

// The classes have the methods of NSCoding already.
#pragma clang diagnostic ignored "-Wprotocol"
// NOLINTBEGIN(bugprone-macro-parentheses): it is no expression.
#define SUPPORT(name)                      \
  @implementation name (BatonSecureCoding) \
  +(BOOL)supportsSecureCoding {            \
    return YES;                            \
  }                                        \
  @end
// NOLINTEND(bugprone-macro-parentheses)
BATON_SECURE_CLASSES(SUPPORT)
