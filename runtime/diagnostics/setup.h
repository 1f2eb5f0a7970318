// Code that runs once, so that what it loses is no leak worth a report.
#pragma once

#include "abi/class.h"

namespace baton {

// Whether this thread is in such code. `newborn` is what it has just made, or null for a __block
// variable. Locks: none held.
bool is_setting_up(id newborn);

}  // namespace baton
