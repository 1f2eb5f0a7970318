#include "entry.h"

@implementation Entry
@end
