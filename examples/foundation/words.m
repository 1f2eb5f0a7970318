// ARC, Foundation and GCD together: workers count words while the main run loop waits for them.
#import <Foundation/Foundation.h>
#include <dispatch/dispatch.h>

@interface Tally : NSObject
@property (nonatomic, readonly) NSCountedSet<NSString*>* words;
@end

@implementation Tally

- (void)countLines:(NSArray<NSString*>*)lines then:(void (^)(void))finish {
  NSCountedSet<NSString*>* words = _words = [NSCountedSet new];
  dispatch_group_t group = dispatch_group_create();
  for (NSString* line in lines) {
    dispatch_group_async(group, dispatch_get_global_queue(DISPATCH_QUEUE_PRIORITY_DEFAULT, 0), ^{
      NSArray<NSString*>* found = [line.lowercaseString componentsSeparatedByString:@" "];
      @synchronized(words) {
        [words addObjectsFromArray:found];
      }
    });
  }
  dispatch_group_notify(group, dispatch_get_main_queue(), finish);
}

@end

int main(void) {
  @autoreleasepool {
    Tally* tally = [Tally new];
    __block BOOL done = NO;
    [tally countLines:@[ @"Pass the baton", @"Take the baton", @"Run the lap" ]
                 then:^{
                   done = YES;
                 }];
    while (!done) {
      [NSRunLoop.mainRunLoop runUntilDate:[NSDate dateWithTimeIntervalSinceNow:0.01]];
    }
    for (NSString* word in [tally.words.allObjects sortedArrayUsingSelector:@selector(compare:)]) {
      printf("%s %lu\n", word.UTF8String, (unsigned long)[tally.words countForObject:word]);
    }
  }
  return 0;
}
