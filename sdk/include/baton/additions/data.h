// Additions to data and to JSON.
#ifndef BATON_ADDITIONS_DATA_H
#define BATON_ADDITIONS_DATA_H
#pragma clang system_header

#import <Foundation/Foundation.h>

typedef NSUInteger NSDataWritingOptions;

/// These are hints, which make no difference to the result.
typedef NS_OPTIONS(NSUInteger, NSDataReadingOptions) {
  NSDataReadingMappedIfSafe = 1 << 0,
  NSDataReadingUncached = 1 << 1,
  NSDataReadingMappedAlways = 1 << 3,
  NSDataReadingMapped = NSDataReadingMappedIfSafe,
};

@interface NSData (BatonAdditions)
+ (instancetype)dataWithContentsOfFile:(NSString*)path
                               options:(NSDataReadingOptions)options
                                 error:(NSError**)error;
+ (instancetype)dataWithContentsOfURL:(NSURL*)url
                              options:(NSDataReadingOptions)options
                                error:(NSError**)error;
- (instancetype)initWithContentsOfFile:(NSString*)path
                               options:(NSDataReadingOptions)options
                                 error:(NSError**)error;
- (instancetype)initWithContentsOfURL:(NSURL*)url
                              options:(NSDataReadingOptions)options
                                error:(NSError**)error;
- (void)enumerateByteRangesUsingBlock:(void (^)(const void* bytes, NSRange range, BOOL* stop))block;
- (instancetype)initWithBase64Encoding:(NSString*)text;
- (NSString*)base64Encoding;
@end

enum { NSJSONReadingFragmentsAllowed = NSJSONReadingAllowFragments };
enum {
  NSJSONWritingSortedKeys = 1 << 1,
  NSJSONWritingFragmentsAllowed = 1 << 2,
  NSJSONWritingWithoutEscapingSlashes = 1 << 3,
};

#endif
