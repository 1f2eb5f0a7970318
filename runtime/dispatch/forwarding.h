// What becomes of a message that matches no method, or none with its types.
#pragma once

#include "abi/class.h"

namespace baton {

// Lets the class add the method, unless a Foundation does that itself. True if it was asked.
bool resolve_method(Class cls, SEL selector);

// Another receiver to try, or nil.
id find_proxy(id receiver, SEL selector);

bool has_forwarding_hook();
// Code for this one message; never null. `receiver` may be nil.
IMP forwarder_for(id receiver, SEL selector);
// Whether forwarder_for() found nothing better than to abort.
bool is_unrecognized(IMP forwarder);
[[noreturn]] void unrecognized_selector(id receiver, SEL selector);

bool has_mismatch_hook();
// Asks the hook what to run, or else warns and gives the method's own code.
IMP handle_type_mismatch(Class cls, SEL selector, Method method);

}  // namespace baton
