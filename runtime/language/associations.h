// What the graph of objects needs to know of associations.
#pragma once

#include <span>

#include "abi/class.h"
#include "support/containers.h"

namespace baton {

struct OwnedAssociation {
  id object;
  id value;
};

// False if another thread has kept a lock. Locks: any that comes before `references`.
bool list_owned_associations(Vector<OwnedAssociation>& list);

// The variable from which the tables hang. They point at their objects without holding them.
std::span<const std::byte> association_tables();

}  // namespace baton
