#include "reading.h"

@implementation Reading
+ (instancetype)readingWithAmount:(uint32_t)amount {
  Reading* reading = [[self alloc] init];
  reading.amount = amount;
  return reading;
}
@end
