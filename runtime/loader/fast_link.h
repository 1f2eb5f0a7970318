// Letting code outside the runtime's library do the work of its fast paths.
#pragma once

#include "abi/fast_layout.h"

namespace baton {

bool allows_fast_paths();
void open_link(layout::Link& link);

}  // namespace baton
