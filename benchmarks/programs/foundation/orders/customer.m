#include "customer.h"

@implementation Customer
@end
