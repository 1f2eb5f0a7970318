// Starts Foundation, and does next to nothing.
#import <Foundation/Foundation.h>

int main(void) {
  @autoreleasepool {
    return [NSProcessInfo processInfo].arguments.count == 0;
  }
}
