// With mixed_c.c and mixed_cxx.mm, a program in three languages.
#import <Foundation/NSString.h>

int twice(int number);
const char* repeated(NSString* text, int times);

int main(void) {
  @autoreleasepool {
    printf("%s %s\n", repeated(@"ab", twice(2)), __has_feature(objc_arc) ? "arc" : "manual");
  }
  return 0;
}
