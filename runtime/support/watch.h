// The seam through which slow paths tell the debugging modes, in diagnostics/, what is happening.
// A caller first tests the option named above each group. Locks: any that comes before
// `diagnostics` may be held for the first two hooks, and none for the others unless they say so.
#pragma once

#include "support/options.h"

struct objc_class;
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
[[gnu::cold]] void watch_birth(objc_object* object, std::size_t size);
// When all that is left is to free it. True if it has become a zombie, and must not be freed.
[[gnu::cold]] bool watch_death(objc_object* object);

// A claim takes over what an autorelease has just given up.
enum class CountEvent : unsigned char { allocation, retain, claim, release, autorelease };
// Before the count changes.
[[gnu::cold]] void watch_count(objc_object* object, CountEvent event);

// options.track_objects

// For a __block variable on the heap.
[[gnu::cold]] void watch_variable_birth(const void* variable, std::size_t size);
[[gnu::cold]] void watch_variable_death(void* variable);
// For this thread. Locks: any that comes before `diagnostics`.
[[gnu::cold]] void watch_thread_start();
[[gnu::cold]] void watch_thread_end();
// Around +load and +initialize. These two test the option themselves.
[[gnu::cold]] void watch_setup_start();
[[gnu::cold]] void watch_setup_end();

// options.print_type_mismatches

// For methods that the class has been loaded with, or is about to be given. Locks: classes.
[[gnu::cold]] void watch_methods(objc_class* cls, struct MethodList* list);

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
// In place of that, for an object that has been handed to a caller's promise.
[[gnu::cold]] void watch_promised_return();
// A claim that returns to `site` has to retain its object.
[[gnu::cold]] void watch_declined_claim(objc_object* object, const void* site);
// Before a pool is drained. Settles too.
[[gnu::cold]] void watch_drain();

}  // namespace baton
