#include "product.h"

@implementation Product
@end
