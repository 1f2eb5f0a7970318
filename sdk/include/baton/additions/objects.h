// Additions to root classes, errors, values and the process.
#ifndef BATON_ADDITIONS_OBJECTS_H
#define BATON_ADDITIONS_OBJECTS_H
#pragma clang system_header

#import <Foundation/Foundation.h>

@interface NSObject (BatonAdditions)
+ (NSString*)debugDescription;
- (NSString*)debugDescription;
@end

@interface NSProxy (BatonAdditions)
+ (BOOL)isSubclassOfClass:(Class)ancestor;
- (NSString*)debugDescription;
@end

FOUNDATION_EXPORT NSErrorUserInfoKey const NSDebugDescriptionErrorKey;
FOUNDATION_EXPORT NSErrorUserInfoKey const NSHelpAnchorErrorKey;
FOUNDATION_EXPORT NSErrorUserInfoKey const NSMultipleUnderlyingErrorsKey;

@interface NSError (BatonAdditions)
@property (readonly) NSString* helpAnchor;
@property (readonly) NSArray<NSError*>* underlyingErrors;
@end

@interface NSNotification (BatonAdditions)
- (instancetype)initWithName:(NSNotificationName)name
                      object:(id)object
                    userInfo:(NSDictionary*)userInfo;
@end

@interface NSValue (BatonAdditions)
- (void)getValue:(void*)value size:(NSUInteger)size;
@end

@interface NSUUID (BatonAdditions)
- (NSComparisonResult)compare:(NSUUID*)other;
@end

typedef struct {
  NSInteger majorVersion;
  NSInteger minorVersion;
  NSInteger patchVersion;
} NSOperatingSystemVersion;

@interface NSProcessInfo (BatonAdditions)
/// Libraries compare this with Apple's numbers, so it is the release that <Availability.h> names.
@property (readonly) NSOperatingSystemVersion operatingSystemVersion;
- (BOOL)isOperatingSystemAtLeastVersion:(NSOperatingSystemVersion)version;
@property (readonly) NSString* userName;
@property (readonly) NSString* fullUserName;
@end

/// Greater than each of these.
FOUNDATION_EXPORT double NSFoundationVersionNumber;
#define NSFoundationVersionNumber10_6 751.00
#define NSFoundationVersionNumber10_7 833.10
#define NSFoundationVersionNumber10_8 945.00
#define NSFoundationVersionNumber10_9 1056
#define NSFoundationVersionNumber10_10 1151.16
#define NSFoundationVersionNumber10_10_Max 1199
#define NSFoundationVersionNumber10_11 1252
#define NSFoundationVersionNumber10_11_Max 1299
#define NSFoundationVersionNumber_iOS_5_0 881.00
#define NSFoundationVersionNumber_iOS_5_1 890.10
#define NSFoundationVersionNumber_iOS_6_0 992.00
#define NSFoundationVersionNumber_iOS_6_1 993.00
#define NSFoundationVersionNumber_iOS_7_0 1047.20
#define NSFoundationVersionNumber_iOS_7_1 1047.25
#define NSFoundationVersionNumber_iOS_8_0 1140.11
#define NSFoundationVersionNumber_iOS_8_x_Max 1199
#define NSFoundationVersionNumber_iOS_9_0 1240.1
#define NSFoundationVersionNumber_iOS_9_x_Max 1299

#endif
