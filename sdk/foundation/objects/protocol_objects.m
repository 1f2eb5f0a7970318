// Makes protocols NSObjects, as they are on Apple's platforms.
// Flags: -fno-objc-arc
#import <Foundation/Foundation.h>
#import <objc/Protocol.h>

// A protocol has no count of references, and lasts as long as the program.
@interface BatonProtocolBase : NSObject <NSCopying>
@end

@implementation BatonProtocolBase

+ (void)load {
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
  class_setSuperclass(objc_getClass("Protocol"), self);
#pragma clang diagnostic pop
}

- (instancetype)retain {
  return self;
}

- (oneway void)release {
}

- (instancetype)autorelease {
  return self;
}

- (NSUInteger)retainCount {
  return NSUIntegerMax;
}

- (NSZone*)zone {
  return NSDefaultMallocZone();
}

- (id)copyWithZone:(NSZone*)zone {
  return self;
}

// Each image may have its own object for a protocol.
- (BOOL)isEqual:(id)other {
  return object_getClass(other) == object_getClass(self) &&
         protocol_isEqual((Protocol*)self, other);
}

- (NSUInteger)hash {
  return NSStringFromProtocol((Protocol*)self).hash;
}

- (NSString*)description {
  return [NSString stringWithFormat:@"<Protocol: %s>", protocol_getName((Protocol*)self)];
}

@end
