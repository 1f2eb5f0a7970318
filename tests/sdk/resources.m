// Prints what Foundation can know only from its installed files.
#import <Foundation/Foundation.h>

int main(void) {
  @autoreleasepool {
    NSBundle* foundation = [NSBundle bundleForLibrary:@"gnustep-base"];
    NSDate* winter = [NSDate dateWithTimeIntervalSince1970:0];
    puts([foundation pathForResource:@"English" ofType:nil inDirectory:@"Languages"].UTF8String);
    puts([NSTimeZone.abbreviationDictionary[@"JST"] UTF8String]);
    printf("%ld\n",
           (long)[[NSTimeZone timeZoneWithName:@"Asia/Tokyo"] secondsFromGMTForDate:winter]);
  }
  return 0;
}
