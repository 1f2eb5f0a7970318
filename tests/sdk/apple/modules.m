// Modules and headers in one file, in either order. It prints "2 4".
#ifdef HEADERS_FIRST
#import <Foundation/Foundation.h>
#import <XCTest/XCTest.h>
#import <os/log.h>

#import <stdatomic.h>
void take(id __nonnull object);
#endif

@import Darwin;
@import Dispatch;
@import Foundation;
@import ObjectiveC.runtime;
@import XCTest;
@import os.log;

#import <Foundation/Foundation.h>
#import <XCTest/XCTest.h>
#import <objc/message.h>
#import <os/lock.h>
#import <sys/socket.h>

@interface Pair : NSObject
@property (copy) NSArray<NSString*>* __nonnull halves API_AVAILABLE(ios(8.0));
@end

@implementation Pair
@end

int main(void) {
  @autoreleasepool {
    Pair* pair = [Pair new];
    dispatch_sync(dispatch_get_global_queue(0, 0), ^{
      pair.halves = @[ @"left", @"right" ];
    });
    XCTAssertEqual(pair.halves.count, 2);
    os_log_debug(OS_LOG_DEFAULT, "%@ at %lu", pair, mach_absolute_time());
    printf("%lu %zu\n", pair.halves.count, strlen(class_getName(pair.class)));
  }
}
