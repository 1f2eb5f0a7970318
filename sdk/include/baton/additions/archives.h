// Additions to keyed archives.
#ifndef BATON_ADDITIONS_ARCHIVES_H
#define BATON_ADDITIONS_ARCHIVES_H
#pragma clang system_header

#import <Foundation/Foundation.h>

FOUNDATION_EXPORT NSString* const NSKeyedArchiveRootObjectKey;

@interface NSKeyedArchiver (BatonAdditions)
- (instancetype)initRequiringSecureCoding:(BOOL)requiresSecureCoding;
/// Finishes the encoding, if that has not been done.
@property (readonly) NSData* encodedData;
@end

@interface NSKeyedUnarchiver (BatonAdditions)
- (instancetype)initForReadingFromData:(NSData*)data error:(NSError**)error;
@end

// The classes that adopt NSSecureCoding on Apple's platforms.
#define BATON_SECURE_CLASSES(each)                                                                \
  each(NSArray) each(NSAttributedString) each(NSCharacterSet) each(NSData) each(NSDate)           \
      each(NSDictionary) each(NSError) each(NSIndexPath) each(NSIndexSet) each(NSLocale)          \
          each(NSNull) each(NSOrderedSet) each(NSSet) each(NSString) each(NSTimeZone) each(NSURL) \
              each(NSUUID) each(NSValue)
#define BATON_ADOPT(name)                              \
  @interface name (BatonSecureCoding) <NSSecureCoding> \
  @end
BATON_SECURE_CLASSES(BATON_ADOPT)
#undef BATON_ADOPT

#endif
