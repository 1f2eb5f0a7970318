// Every call from a layer to one that is built on top of it, with the folder that defines it.
#pragma once

#include <objc/runtime-types.h>

#include <cstdint>
#include <span>

struct objc_class;
struct objc_object;

namespace baton {

// loader/: reads the options and installs the fork handlers, once.
void start_runtime();
// loader/: starts the runtime and loads the classes that come with it, once. An image that is
// linked without the runtime, or statically with it, may be initialised first. Locks: none held.
void load_own_image();

// loader/: in the child of a fork, gives up what the other threads held, once. Otherwise nothing.
void resume_in_child();

// dispatch/: sends +initialize, unless that is done. Locks: none held.
void initialize_class(objc_class* cls);
// dispatch/: works out whether `cls` alone has resolvers, after its superclass. Locks: classes.
void refresh_resolvers(objc_class* cls);
// dispatch/: brings what `cls` alone has cached up to date: for a name whose method has changed or
// been added, or for all. Locks: classes.
void refresh_cached_name(objc_class* cls, std::uint32_t name);
void refresh_cached_methods(objc_class* cls);
// Sends of the name miss until it is refreshed.
void suspend_cached_sends(objc_class* cls, std::uint32_t name);
// The IMP that a method has if `code` overrides -autorelease.
IMP wrapped_override(IMP code);
// For a class that is about to be freed.
void forget_caches(objc_class* cls);

// lifetime/: works out how instances of `cls` alone are counted, after its superclass has been
// through this, and has its other traits worked out when they are next needed. Locks: classes.
void refresh_traits(objc_class* cls);
// lifetime/: the rest of a last release, once the count word is dying.
void finish_release(objc_object* object);
// lifetime/: the rest of object_dispose(), for an ordinary object whose destructors have run.
// Gives nil.
objc_object* finish_disposal(objc_object* object);
// lifetime/: gives this thread its ThreadHeap, and arranges for that to be given up when it ends.
void attach_thread();

// lifetime/: what an override of -allowsWeakReference or -retainWeakReference reaches through
// `super`, since no root class has them. Null for any other name.
void (*default_weak_method(std::uint32_t name))();
// lifetime/: prepares for an object to be given the class `cls`. Locks: none held.
void prepare_for_class(objc_object* object, objc_class* cls);

// language/: object_setClass() for an object that may have methods of its own.
objc_class* set_class_under_hidden(objc_object* object, objc_class* cls);
// language/: drops what a dying object holds outside its ivars.
void remove_associations(objc_object* object);
void remove_hidden_class(objc_object* object);
// language/: frees the monitors of a thread that has ended without unwinding.
void abandon_monitors();

// diagnostics/: prints a backtrace, a line for each frame. Locks: any may be held.
// The hooks of the debugging modes are in support/watch.h.
[[gnu::cold]] void print_frames(std::span<void* const> frames);

}  // namespace baton
