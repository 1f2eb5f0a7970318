// Classes by name. Locks: classes, for everything here.
#pragma once

#include "abi/class.h"
#include "support/containers.h"

namespace baton {

// Aliases are not consulted.
Class find_class(const char* name);
// Makes `cls` the class of that name, in place of any other.
void publish_class(const char* name, Class cls);
// Drops the class's name and its aliases.
void withdraw_class(Class cls);
// Fails if the name means another class. Copies the name.
bool add_alias(const char* name, Class cls);

}  // namespace baton
