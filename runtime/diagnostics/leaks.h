// The objects that are alive, and a report of them at exit.
#pragma once

#include "abi/class.h"

namespace baton {

// Locks: any below `diagnostics` may be held.
void add_live_object(id object);
void remove_live_object(id object);

// Sends no message, since the program has shut down. Locks: none held.
void print_leaks();

}  // namespace baton
