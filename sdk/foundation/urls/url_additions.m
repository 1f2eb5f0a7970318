// Additions to requests and responses.
#import <Foundation/Foundation.h>

// A protocol's properties go with a request's copies.
static NSString* const forbids_cellular = @"BatonForbidsCellularAccess";
static NSString* const pipelining = @"BatonPipelining";
static NSString* const service_type = @"BatonNetworkServiceType";

@implementation NSURLRequest (BatonAdditions)

- (BOOL)allowsCellularAccess {
  return ![[NSURLProtocol propertyForKey:forbids_cellular inRequest:self] boolValue];
}

- (BOOL)HTTPShouldUsePipelining {
  return [[NSURLProtocol propertyForKey:pipelining inRequest:self] boolValue];
}

- (NSURLRequestNetworkServiceType)networkServiceType {
  return [[NSURLProtocol propertyForKey:service_type inRequest:self] unsignedIntegerValue];
}

@end

@implementation NSMutableURLRequest (BatonAdditions)
@dynamic allowsCellularAccess, HTTPShouldUsePipelining, networkServiceType;

- (void)setAllowsCellularAccess:(BOOL)allows {
  [NSURLProtocol setProperty:@(!allows) forKey:forbids_cellular inRequest:self];
}

- (void)setHTTPShouldUsePipelining:(BOOL)should {
  [NSURLProtocol setProperty:@(should) forKey:pipelining inRequest:self];
}

- (void)setNetworkServiceType:(NSURLRequestNetworkServiceType)type {
  [NSURLProtocol setProperty:@(type) forKey:service_type inRequest:self];
}

@end

@implementation NSHTTPURLResponse (BatonAdditions)

- (NSString*)valueForHTTPHeaderField:(NSString*)field {
  NSDictionary<NSString*, NSString*>* fields = self.allHeaderFields;
  for (NSString* name in fields) {
    if ([name caseInsensitiveCompare:field] == NSOrderedSame) return fields[name];
  }
  return nil;
}

@end

@implementation NSURLConnection (BatonAdditions)

+ (void)sendAsynchronousRequest:(NSURLRequest*)request
                          queue:(NSOperationQueue*)queue
              completionHandler:(void (^)(NSURLResponse*, NSData*, NSError*))handler {
  NSURLRequest* sent = [request copy];
  [NSThread detachNewThreadWithBlock:^{
    @autoreleasepool {
      NSURLResponse* response;
      NSError* error;
      NSData* data = [self sendSynchronousRequest:sent returningResponse:&response error:&error];
      [queue addOperationWithBlock:^{
        handler(response, error ? nil : data, error);
      }];
    }
  }];
}

@end
