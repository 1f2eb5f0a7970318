// String literals of the older ABIs, which name their class and may arrive before it.
// Locks: classes.
#pragma once

#include "abi/class.h"

namespace baton {

// `strings` ends with a null. Until they have their class, a message to one is a clear error.
void add_static_strings(const char* class_name, id* strings);

// Gives waiting strings their class, if it is in by now.
void link_static_strings();

}  // namespace baton
