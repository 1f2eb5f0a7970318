// The protocol table. Every image has its own copy of each protocol that it uses, so protocols are
// compared by name. Questions take no lock. Locks: classes, to register one.
#pragma once

#include "abi/members.h"

namespace baton {

// Makes a compiled protocol an object, and returns the copy that stands for its name.
Protocol* register_protocol(Protocol* protocol);
// The same for an `object` that has only an isa and a name, as in the older ABIs.
Protocol* register_protocol(Protocol* object, Protocol* definition);

// Registers each of a compiled list, which may be null, and puts the standing copy in its place.
void register_protocols(ProtocolList* list);

// From now on a protocol may have no more than a name, and its members must be looked up by that.
void expect_older_protocols();

// Whether the name is unknown, or known from what may be only a forward declaration.
bool lacks_definition(const char* name);

// The class of protocols, which the runtime's own image defines.
Class protocol_class();

// The copy from which to read the protocol's members. It is not for handing out.
Protocol* canonical(Protocol* protocol);

bool inherits_from(Protocol* protocol, Protocol* ancestor);

}  // namespace baton
