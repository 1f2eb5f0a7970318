// Without ARC. The release that kills the item is Foundation's, and innocent.
#import <Foundation/Foundation.h>

@interface Item : NSObject
@end

@implementation Item
@end

@interface Order : NSObject
@property (retain) NSMutableArray* items;
@end

@implementation Order
- (void)fill {
  self.items = [NSMutableArray arrayWithObject:[[Item new] autorelease]];
}
@end

@interface Invoice : NSObject
@property (retain) Item* item;
@end

@implementation Invoice
- (void)billOrder:(Order*)order {
  self.item = order.items[0];
  [self.item release];
}
@end

int main(void) {
  Order* order = [Order new];
  Invoice* invoice = [Invoice new];
  @autoreleasepool {
    [order fill];
    [invoice billOrder:order];
  }
  [order.items removeAllObjects];
  return [invoice.item hash] == 0;
}
