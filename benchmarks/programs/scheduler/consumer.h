// A task that adds packets up.
#pragma once

#include "task.h"

@interface Consumer : Task
@property (nonatomic) uint64_t sum;
@end
