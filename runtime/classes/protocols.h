// The protocol table. Every image has its own copy of each protocol that it uses, so protocols are
// compared by name. Locks: classes.
#pragma once

#include "abi/members.h"

namespace baton {

// Makes a compiled protocol an object, and returns the copy that stands for its name.
Protocol* register_protocol(Protocol* protocol);

// The class of protocols, which the runtime's own image defines.
Class protocol_class();

// The copy that stands for the protocol's name.
Protocol* canonical(Protocol* protocol);

bool inherits_from(Protocol* protocol, Protocol* ancestor);

}  // namespace baton
