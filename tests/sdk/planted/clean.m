// Uses much of Foundation and GCD, and loses nothing.
#import <Foundation/Foundation.h>
#import <dispatch/dispatch.h>

int main(void) {
  @autoreleasepool {
    NSLog(@"On your marks");
    NSMutableArray* words = [[@"pass the baton" componentsSeparatedByString:@" "] mutableCopy];
    [words sortUsingSelector:@selector(compare:)];
    NSDictionary* record = @{@"words" : words, @"share" : @0.25};
    NSData* json = [NSJSONSerialization dataWithJSONObject:record options:0 error:NULL];
    id copy = [NSJSONSerialization JSONObjectWithData:json options:0 error:NULL];
    dispatch_group_t group = dispatch_group_create();
    dispatch_group_async(group, dispatch_get_global_queue(0, 0), ^{
      [NSNotificationCenter.defaultCenter postNotificationName:@"Lap" object:[copy description]];
    });
    dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
    @try {
      [words objectAtIndex:7];
    } @catch (NSException* exception) {
      NSLog(@"%@ at %@ in %@", exception.name, NSDate.date,
            NSFileManager.defaultManager.currentDirectoryPath);
    }
    [NSUserDefaults.standardUserDefaults stringForKey:@"Runner"];
    [NSRunLoop.currentRunLoop runUntilDate:[NSDate dateWithTimeIntervalSinceNow:0.01]];
  }
}
