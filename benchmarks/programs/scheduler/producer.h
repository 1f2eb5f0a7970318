// A task that makes packets.
#pragma once

#include "task.h"

@interface Producer : Task
@end
