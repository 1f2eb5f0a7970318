// Additions to requests and responses.
#ifndef BATON_ADDITIONS_URLS_H
#define BATON_ADDITIONS_URLS_H
#pragma clang system_header

#import <Foundation/Foundation.h>

/// Hints, which a request keeps and nothing here heeds.
@interface NSURLRequest (BatonAdditions)
@property (readonly) BOOL allowsCellularAccess;
@property (readonly) BOOL HTTPShouldUsePipelining;
@property (readonly) NSURLRequestNetworkServiceType networkServiceType;
@end

@interface NSMutableURLRequest (BatonAdditions)
@property BOOL allowsCellularAccess;
@property BOOL HTTPShouldUsePipelining;
@property NSURLRequestNetworkServiceType networkServiceType;
@end

@interface NSHTTPURLResponse (BatonAdditions)
- (NSString*)valueForHTTPHeaderField:(NSString*)field;
@end

@interface NSURLConnection (BatonAdditions)
+ (void)sendAsynchronousRequest:(NSURLRequest*)request
                          queue:(NSOperationQueue*)queue
              completionHandler:
                  (void (^)(NSURLResponse* response, NSData* data, NSError* error))handler;
@end

#endif
