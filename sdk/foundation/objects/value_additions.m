// Additions to errors, notifications, values and the process.
#import <Foundation/Foundation.h>

NSErrorUserInfoKey const NSDebugDescriptionErrorKey = @"NSDebugDescription";
NSErrorUserInfoKey const NSHelpAnchorErrorKey = @"NSHelpAnchor";
NSErrorUserInfoKey const NSMultipleUnderlyingErrorsKey = @"NSMultipleUnderlyingErrorsKey";

double NSFoundationVersionNumber = 3038;

@implementation NSError (BatonAdditions)

- (NSString*)helpAnchor {
  return self.userInfo[NSHelpAnchorErrorKey];
}

- (NSArray<NSError*>*)underlyingErrors {
  NSError* single = self.userInfo[NSUnderlyingErrorKey];
  NSArray<NSError*>* others = self.userInfo[NSMultipleUnderlyingErrorsKey] ?: @[];
  return single ? [@[ single ] arrayByAddingObjectsFromArray:others] : others;
}

@end

@implementation NSNotification (BatonAdditions)

- (instancetype)initWithName:(NSNotificationName)name
                      object:(id)object
                    userInfo:(NSDictionary*)userInfo {
  return [NSNotification notificationWithName:name object:object userInfo:userInfo];
}

@end

@implementation NSValue (BatonAdditions)

- (void)getValue:(void*)value size:(NSUInteger)size {
  NSUInteger own_size;
  NSGetSizeAndAlignment(self.objCType, &own_size, NULL);
  if (size != own_size) {
    [NSException raise:NSInvalidArgumentException
                format:@"A value of the type %s has %lu bytes, not %lu", self.objCType,
                       (unsigned long)own_size, (unsigned long)size];
  }
  [self getValue:value];
}

@end

@implementation NSUUID (BatonAdditions)

- (NSComparisonResult)compare:(NSUUID*)other {
  return [self.UUIDString compare:other.UUIDString];
}

@end

@implementation NSProcessInfo (BatonAdditions)

- (NSOperatingSystemVersion)operatingSystemVersion {
  const NSInteger release = __MAC_OS_X_VERSION_MAX_ALLOWED;
  return (NSOperatingSystemVersion){release / 10000, release / 100 % 100, release % 100};
}

- (BOOL)isOperatingSystemAtLeastVersion:(NSOperatingSystemVersion)version {
  NSOperatingSystemVersion own = self.operatingSystemVersion;
  if (own.majorVersion != version.majorVersion) return own.majorVersion > version.majorVersion;
  if (own.minorVersion != version.minorVersion) return own.minorVersion > version.minorVersion;
  return own.patchVersion >= version.patchVersion;
}

- (NSString*)userName {
  return NSUserName();
}

- (NSString*)fullUserName {
  return NSFullUserName();
}

@end
