// A map with chains in a fixed number of buckets.
#pragma once

#include "../../root.h"
#include "map.h"

@interface HashTable : BenchObject <Map>
@end
