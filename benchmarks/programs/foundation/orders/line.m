#include "line.h"

#include "product.h"

@implementation Line
+ (instancetype)lineWithProduct:(Product*)product quantity:(NSUInteger)quantity {
  Line* line = [[self alloc] init];
  line.product = product;
  line.quantity = quantity;
  return line;
}
- (NSUInteger)cost {
  return self.product.price * self.quantity;
}
@end
