// Holds a Foundation object for the debuggers' po.
#import <Foundation/Foundation.h>

static int stop_here(NSArray* list) { return list.count == 2 ? 0 : 1; }

int main(void) {
  @autoreleasepool {
    return stop_here(@[ @"baton", @42 ]);
  }
}
