// Which classes let an object's owner use its atomic properties without a lock.
//
// Another thread takes the bias away before it locks, but only if the class says that the object
// has a count word. So when object_setClass() moves an object between a class that says so and one
// that does not, both stop being `fast_owned`, for good. Locks: classes, for all of these.
#pragma once

#include "abi/class.h"

namespace baton {

// For a class whose instances are known to have count words.
void make_ownable(Class cls);
// Before the class is freed.
void forget_ownable(Class cls);

}  // namespace baton
