// Additions to threads, operations and timers.
#import <Foundation/Foundation.h>

static char name_key, quality_key, tolerance_key;

static NSQualityOfService quality_of(id object) {
  NSNumber* quality = objc_getAssociatedObject(object, &quality_key);
  return quality ? quality.integerValue : NSQualityOfServiceDefault;
}

static void set_quality(id object, NSQualityOfService quality) {
  objc_setAssociatedObject(object, &quality_key, @(quality), OBJC_ASSOCIATION_RETAIN);
}

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

@implementation NSOperation (BatonAdditions)

- (NSQualityOfService)qualityOfService {
  return quality_of(self);
}

- (void)setQualityOfService:(NSQualityOfService)quality {
  set_quality(self, quality);
}

- (NSString*)name {
  return objc_getAssociatedObject(self, &name_key);
}

- (void)setName:(NSString*)name {
  objc_setAssociatedObject(self, &name_key, name, OBJC_ASSOCIATION_COPY);
}

- (BOOL)isAsynchronous {
  return NO;
}

// The queue asks by this older name whether an operation goes on after -start has returned.
- (BOOL)isConcurrent {
  return self.asynchronous;
}

@end

@implementation NSOperationQueue (BatonAdditions)

- (NSQualityOfService)qualityOfService {
  return quality_of(self);
}

- (void)setQualityOfService:(NSQualityOfService)quality {
  set_quality(self, quality);
}

@end

@implementation NSThread (BatonAdditions)

- (NSQualityOfService)qualityOfService {
  return quality_of(self);
}

- (void)setQualityOfService:(NSQualityOfService)quality {
  set_quality(self, quality);
}

@end

@implementation NSTimer (BatonAdditions)

- (NSTimeInterval)tolerance {
  return [objc_getAssociatedObject(self, &tolerance_key) doubleValue];
}

- (void)setTolerance:(NSTimeInterval)tolerance {
  objc_setAssociatedObject(self, &tolerance_key, @(tolerance), OBJC_ASSOCIATION_RETAIN);
}

@end
