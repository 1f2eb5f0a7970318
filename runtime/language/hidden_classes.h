// Per-object methods and prototypes.
//
// An object's own methods live in a hidden subclass, which Foundation reads as the object's isa.
// NSCopyObject copies that isa without telling the runtime, so a hidden class is never freed while
// its superclass exists: when its object dies it is emptied, and kept for the next such object.
#pragma once

#include "abi/class.h"

namespace baton {

// Nil unless the class is the object's hidden one, and that is a clone. Locks: classes.
id prototype_of(id object);

// For a class that is to be disposed of. Locks: classes.
void free_spare_hidden_classes(Class cls);

}  // namespace baton
