#include "place.h"

@implementation Place
@end
