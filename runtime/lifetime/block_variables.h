// __block variables, which move to the heap when the first block that uses them does.
#pragma once

#include "abi/block.h"

namespace baton {

// Returns the variable on the heap. Locks: none held.
BlockVariable* retain_variable(BlockVariable* variable);
void release_variable(BlockVariable* variable);

}  // namespace baton
