// The guards behind which the plugin inlines methods. One holds a class only while that class's
// cache of sends has a live entry for its method. Locks: classes.
#pragma once

#include <span>

#include "abi/class.h"

namespace baton {

// They must live for ever.
void add_guards(std::span<const layout::GuardedMethod> methods);

// Before an entry of a class's cache of sends changes, and after it has.
void leave_guard(Class cls, const CacheEntry& entry);
void enter_guard(Class cls, const CacheEntry& entry);

}  // namespace baton
