// Additions to threads, operations and run loops. A quality of service and a tolerance are
// hints, which are kept and not heeded.
#ifndef BATON_ADDITIONS_THREADS_H
#define BATON_ADDITIONS_THREADS_H
#pragma clang system_header

#import <Foundation/Foundation.h>

@interface NSOperation (BatonAdditions)
@property (copy) NSString* name;
@property NSQualityOfService qualityOfService;
@property (readonly, getter=isAsynchronous) BOOL asynchronous;
@end

@interface NSOperationQueue (BatonAdditions)
@property NSQualityOfService qualityOfService;
@end

@interface NSThread (BatonAdditions)
@property NSQualityOfService qualityOfService;
@end

// Libraries make one only to keep a run loop running.
@compatibility_alias NSMachPort NSMessagePort;

@interface NSTimer (BatonAdditions)
@property NSTimeInterval tolerance;
@end

#endif
