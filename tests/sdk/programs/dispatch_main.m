// dispatch_main() leaves the variables, handlers and pools of its callers alone.
#import <Foundation/Foundation.h>

@interface Server : NSObject
@end

@implementation Server
- (void)run {
  __autoreleasing NSObject* pooled = [NSObject new];
  __weak NSObject* weak_pooled = pooled;
  __weak Server* weak_self = self;
  dispatch_after(dispatch_time(DISPATCH_TIME_NOW, 50 * NSEC_PER_MSEC), dispatch_get_main_queue(), ^{
    exit(weak_self && weak_pooled ? 0 : 1);
  });
  @try {
    dispatch_main();
  } @catch (...) {
    exit(2);
  } @finally {
    exit(3);
  }
}
@end

int main(void) {
  @autoreleasepool {
    Server* server = [Server new];
    [server run];
  }
  return 4;
}
