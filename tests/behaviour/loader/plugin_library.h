// A library that the program opens, and whose first +load opens another.
#pragma once

#include "base_library.h"

#ifndef PLUGIN_API
#define PLUGIN_API IMPORTED
#endif

PLUGIN_API
@interface Opener : Base
@end

PLUGIN_API
@interface Pending : Opener
@end
