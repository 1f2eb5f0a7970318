// Classes by name. Finding one takes no lock. Locks: classes, for the rest.
#pragma once

#include "abi/class.h"

namespace baton {

// Aliases are not consulted.
Class find_class(const char* name);
// Asks no hook. Locks: none held.
Class find_class_or_alias(const char* name);
// Makes `cls` the class of that name, in place of any other.
void publish_class(const char* name, Class cls);
// Drops the class's name and its aliases.
void withdraw_class(Class cls);
// Fails if the name means another class.
bool add_alias(const char* name, Class cls);

}  // namespace baton
