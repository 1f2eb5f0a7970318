// Groups, sorts and totals a shop's orders, with model objects in Foundation's collections.
#include "../../program.h"
#include "customer.h"
#include "line.h"
#include "order.h"
#include "product.h"

enum { rounds = 25, order_count = 1000, customer_count = 50, product_count = 200 };

static NSDictionary<NSString*, NSMutableArray<Order*>*>* by_customer(NSArray<Order*>* orders) {
  NSMutableDictionary<NSString*, NSMutableArray<Order*>*>* groups =
      [NSMutableDictionary dictionary];
  for (Order* order in orders) {
    NSMutableArray<Order*>* group = groups[order.customer.name];
    if (!group) {
      group = [NSMutableArray array];
      groups[order.customer.name] = group;
    }
    [group addObject:order];
  }
  return groups;
}

static NSUInteger report(NSArray<Order*>* orders) {
  __block NSUInteger revenue = 0;
  [by_customer(orders) enumerateKeysAndObjectsUsingBlock:^(NSString* name, NSArray<Order*>* group,
                                                           BOOL* stop) {
    (void)stop;
    NSArray<Order*>* sorted = [group sortedArrayUsingComparator:^NSComparisonResult(Order* first,
                                                                                    Order* second) {
      NSUInteger left = [first total], right = [second total];
      return left < right ? NSOrderedAscending : left > right ? NSOrderedDescending : NSOrderedSame;
    }];
    expect_equal("whether they are sorted", [sorted.firstObject total] <= [sorted.lastObject total],
                 YES);
    for (Order* order in sorted) {
      if ([order.customer.name isEqualToString:name]) revenue += [order total];
    }
  }];
  return revenue;
}

int main(void) {
  @autoreleasepool {
    uint64_t seed = 1;
    NSMutableArray<Product*>* products = [NSMutableArray array];
    NSMutableArray<Customer*>* customers = [NSMutableArray array];
    for (NSUInteger i = 0; i < product_count; ++i) {
      Product* product = [[Product alloc] init];
      product.name = [NSString stringWithFormat:@"Product %lu", (unsigned long)i];
      product.price = i + 1;
      [products addObject:product];
    }
    for (NSUInteger i = 0; i < customer_count; ++i) {
      Customer* customer = [[Customer alloc] init];
      customer.name = [NSString stringWithFormat:@"Customer %lu", (unsigned long)i];
      [customers addObject:customer];
    }
    for (int round = 0; round < rounds; ++round) {
      @autoreleasepool {
        NSMutableArray<Order*>* orders = [NSMutableArray array];
        uint64_t revenue = 0;
        for (int i = 0; i < order_count; ++i) {
          Order* order = [[Order alloc] init];
          order.customer = customers[next_random(&seed, customer_count)];
          for (uint32_t quantity = 1 + next_random(&seed, 8); quantity > 0; --quantity) {
            uint64_t index = next_random(&seed, product_count);
            [order.lines addObject:[Line lineWithProduct:products[index] quantity:quantity]];
            revenue += (index + 1) * quantity;
          }
          [orders addObject:order];
        }
        expect_equal("the revenue", report(orders), revenue);
      }
    }
  }
  return 0;
}
