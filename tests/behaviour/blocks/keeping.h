// Code with ARC that is passed a block, and so retains it.
#pragma once

typedef int (^Reader)(void);

enum { READS_IN_MANY_WAYS = 8 };

// The sum of that many calls of the block.
int read_in_many_ways(Reader reader);
