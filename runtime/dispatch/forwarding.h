// What becomes of a message that matches no method, or none with its types.
#pragma once

#include "abi/class.h"
#include "abi/messengers.h"
#include "classes/methods.h"

namespace baton {

// Such a hook, as Foundation's, asks the resolvers itself.
bool has_proxy_hook();
// Another receiver to try, or nil.
id find_proxy(id receiver, SEL selector);

// From objc_setForwardHandler(), or null. It takes the place of both hooks.
IMP forward_handler(bool stret);
// _objc_msgForward or its twin, as the program knows it. Locks: none may be held at the first call.
IMP public_forwarder(bool stret);
// Without messengers those two cannot be run, so a lookup that finds one does its work.
inline bool forwards_at_lookup(IMP imp) {
  return !has_messengers && (imp == public_forwarder(false) || imp == public_forwarder(true));
}

bool has_forwarding_hook();
// Code for this one message. `receiver` may be nil. If the hook has none, it is a late forwarder:
// one that asks again when it is called, about the receiver that it then has.
IMP forwarder_for(id receiver, SEL selector);
bool is_late_forwarder(IMP imp);
[[noreturn]] void unrecognized_selector(id receiver, SEL selector);

bool has_mismatch_hook();
// A hook hears of any difference. Without one, a method that fits simply runs.
inline bool is_mismatch(const FoundMethod& found) {
  return found.types_differ && (found.fit == Fit::none || has_mismatch_hook());
}
// Asks the hook what to run, or else warns and gives the method's own code.
IMP handle_type_mismatch(Class cls, SEL selector, Method method);
// Warns, the first time. Locks: none held.
void report_passed_over(SEL selector, const FoundMethod& found);

}  // namespace baton
