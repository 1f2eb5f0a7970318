// The guards behind which the plugin inlines methods. One holds a class only while that class's
// cache of sends has a live entry for its method. Locks: classes.
#pragma once

#include <span>

#include "dispatch/cache.h"

namespace baton {

// They must live for ever.
void add_guards(std::span<const layout::GuardedMethod> methods);

// Before an entry of a class's cache of sends goes.
void leave_guard(Class cls, const CacheEntry& entry);
// The only way to change such an entry.
void fill_send(Class cls, CacheEntry& entry, std::uintptr_t key, Cached content);

}  // namespace baton
