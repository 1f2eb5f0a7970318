// The seam through which slow paths tell the debugging modes, in diagnostics/, what is happening.
// A caller first tests the option named above each group. Locks: any below `diagnostics` may be
// held for the first two hooks, and none for the others.
#pragma once

#include "support/options.h"

struct objc_object;
struct objc_selector;

namespace baton {

// Once, after the options are read.
void start_diagnostics();

// options.watch_lifetimes

// The runtime is about to do the work of the method `selector` on an object that should be alive.
[[gnu::cold]] void watch_use(objc_object* object, const char* selector);
[[gnu::cold]] void watch_final_release(objc_object* object);
[[gnu::cold]] void watch_weak_store(objc_object* object);
// For an instance or a heap block that is complete.
[[gnu::cold]] void watch_birth(objc_object* object);
// When all that is left is to free it. True if it has become a zombie, and must not be freed.
[[gnu::cold]] bool watch_death(objc_object* object);

// options.zombies

[[gnu::cold]] void watch_message(objc_object* receiver, const objc_selector* selector);

// options.watch_pools

// A plain autorelease may still turn out to be a return, from code without ARC.
enum class AutoreleaseKind : bool { plain, returned };

// A claim has no slow path to watch. So an entry that is gone by the next call of this was claimed,
// and it must be called before anything else adds or removes one.
[[gnu::cold]] void settle_autorelease();
// After an autorelease. `pooled` is false if it sent a message instead of making an entry.
[[gnu::cold]] void watch_autorelease(const void* caller, AutoreleaseKind kind, bool pooled);
// Before a pool is drained. Settles too.
[[gnu::cold]] void watch_drain();

}  // namespace baton
