// What Apple's root classes have and GNUstep's lack.
#import <Foundation/Foundation.h>

@implementation NSObject (BatonAdditions)

+ (NSString*)debugDescription {
  return [self description];
}

- (NSString*)debugDescription {
  return [self description];
}

@end

@implementation NSProxy (BatonAdditions)

+ (BOOL)isSubclassOfClass:(Class)ancestor {
  for (Class cls = self; cls; cls = class_getSuperclass(cls)) {
    if (cls == ancestor) return YES;
  }
  return NO;
}

- (NSString*)debugDescription {
  return [self description];
}

@end
