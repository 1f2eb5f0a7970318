// Every call from a layer to one that is built on top of it, with the folder that defines it.
#pragma once

#include <cstdint>
#include <span>

struct objc_class;
struct objc_object;

namespace baton {

// loader/: reads the options and installs the fork handlers, once.
void start_runtime();

// dispatch/: the cache of `cls` alone drops what it knows of one method name, or of all.
// Locks: classes.
void forget_cached_name(objc_class* cls, std::uint32_t name);
void forget_cached_methods(objc_class* cls);

// lifetime/: sends an overriding -autorelease so that its call back into the runtime is recognised.
objc_object* send_autorelease_override(objc_object* object);

// language/: drops what a dying object holds outside its ivars.
void remove_associations(objc_object* object);
void remove_hidden_class(objc_object* object);

// diagnostics/: prints a backtrace, a line for each frame. Locks: any may be held.
// The hooks of the debugging modes are in support/watch.h.
[[gnu::cold]] void print_frames(std::span<void* const> frames);

}  // namespace baton
