// Selectors of one name are equal, whatever their types.
#import <Foundation/Foundation.h>

@interface Runner : NSObject
@end

@implementation Runner
- (bool)isCalled:(SEL)name {
  return _cmd == name;
}
@end

int main(void) {
  Runner* runner = [Runner new];
  return [runner isCalled:sel_registerName("isCalled:")] && ![runner isCalled:@selector(init)] ? 0
                                                                                               : 1;
}
