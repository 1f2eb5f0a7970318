// Loses a cycle of the kind that its argument names.
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Order : NSObject
@property NSMutableArray* items;
@property NSMutableDictionary* itemsByName;
@property (copy) void (^onChange)(void);
@end

@implementation Order
@end

@interface Item : NSObject
@property Order* order;
@end

@implementation Item
@end

static void placeOrder(NSString* kind) {
  Order* order = [Order new];
  Item* item = [Item new];
  item.order = order;
  if ([kind isEqual:@"array"]) order.items = [NSMutableArray arrayWithObject:item];
  if ([kind isEqual:@"observed"]) {
    order.items = [NSMutableArray arrayWithObject:item];
    [order addObserver:item forKeyPath:@"items" options:0 context:NULL];
  }
  if ([kind isEqual:@"dictionary"]) order.itemsByName = [@{@"tea" : item} mutableCopy];
  if ([kind isEqual:@"association"])
    objc_setAssociatedObject(order, @selector(items), item, OBJC_ASSOCIATION_RETAIN);
  if ([kind isEqual:@"variable"]) {
    __block Item* last = item;
    order.onChange = ^{
      last = nil;
    };
  }
}

int main(void) {
  @autoreleasepool {
    placeOrder(NSProcessInfo.processInfo.arguments.lastObject);
  }
}
