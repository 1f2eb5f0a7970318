#include "dispatch/forwarders.h"

#include "abi/messengers.h"
#include "dispatch/forwarding.h"
#include "dispatch/initialize.h"
#include "dispatch/lookup.h"
#include "dispatch/nil_methods.h"
#include "dispatch/resolvers.h"
#include "types/selector_addresses.h"

namespace baton {
namespace {

// A late forwarder stands for a method that was missing, and so may yet be resolved or be found in
// another receiver. _objc_msgForward is called in place of a method, or by one.
enum class Forwarder : bool { late, public_one };

// The names for which a lookup has given _objc_msgForward, which may then be kept for a receiver
// that has the method. Relaxed: the call comes after that.
constinit std::atomic<bool> was_looked_up[2048];

std::atomic<bool>& lookups_of(SEL selector) {
  return was_looked_up[name_of(registered(selector)) % std::size(was_looked_up)];
}

// Null if the receiver has none that would not come back here.
IMP own_code(id receiver, SEL selector) {
  IMP imp = lookup_method(dispatch_class(receiver), selector);
  const bool forwards =
      is_late_forwarder(imp) || imp == public_forwarder(false) || imp == public_forwarder(true);
  return forwards ? nullptr : imp;
}

// Foundation's hook would ask the resolver first, although there is nothing to resolve.
id find_target(id receiver, SEL selector) {
  Class cls = dispatch_class(receiver);
  return has_proxy_hook() && has_resolver(cls) &&
                 has_method(cls, &known_selector<name_forwarding_target>)
             ? send<id, name_forwarding_target>(receiver, selector)
             : find_proxy(receiver, selector);
}

IMP forward(id* receiver, SEL selector, bool stret, Forwarder forwarder) {
  if (!*receiver)
    return stret ? reinterpret_cast<IMP>(baton_nil_method_any) : nil_method_for(selector);
  ensure_initialized(class_to_search(*receiver, selector));
  if (IMP handler = forward_handler(stret)) return handler;
  const bool is_late = forwarder == Forwarder::late;
  id proxy = is_late ? find_proxy(*receiver, selector) : find_target(*receiver, selector);
  if (proxy && std::exchange(*receiver, proxy) != proxy)
    return baton_resolve_send(receiver, selector);
  // The same receiver: the hook may have added the method.
  if (IMP imp = proxy && is_late ? own_code(proxy, selector) : nullptr) return imp;
  if (IMP imp = forwarder_for(*receiver, selector); !is_late_forwarder(imp)) return imp;
  // That comes last, since it may be what has called this.
  const bool may_be_kept = is_late || lookups_of(selector).load(std::memory_order_relaxed);
  if (IMP imp = may_be_kept ? own_code(*receiver, selector) : nullptr) return imp;
  unrecognized_selector(*receiver, selector);
}

// Where a hidden pointer comes first, the receiver is in the place of the selector, and the other
// way round. Neither an untyped selector nor a library that judges by a structure's size can be
// trusted to have chosen the right forwarder.
bool is_selector(const void* argument) {
  return cpu::hidden_pointer_comes_first && holds_selector(argument);
}

bool lacks_selector(SEL selector) {
  return cpu::hidden_pointer_comes_first && !is_selector(selector);
}

}  // namespace

bool holds_selector(const void* argument) {
  // With 32 bits, a class at a low address can pass for a key.
  if constexpr (!selector_key::wide) return name_at_address(argument) != 0;
  return is_in_memory(argument) && is_registered(static_cast<const objc_selector*>(argument)->key);
}

IMP forwarder_for_any_receiver(SEL selector, bool stret) {
  // Foundation, which has both hooks, would guess the types, and give code that dies with its pool.
  // Without messengers that is the best there is.
  const IMP imp = has_messengers && has_proxy_hook() ? nullptr : forwarder_for(nullptr, selector);
  if (imp && !is_late_forwarder(imp)) return imp;
  lookups_of(selector).store(true, std::memory_order_relaxed);
  return public_forwarder(stret);
}

IMP forward_at_lookup(id* receiver, SEL selector, IMP forwarder) {
  const bool stret = may_have_hidden_pointer(selector) ||
                     (!selector->types && forwarder == public_forwarder(true));
  return forward(receiver, selector, stret, Forwarder::public_one);
}

}  // namespace baton

using namespace baton;

IMP baton_resolve_forward(id* receiver, SEL selector) {
  if (lacks_selector(selector)) return reinterpret_cast<IMP>(baton_forward_stret);
  return forward(receiver, selector, false, Forwarder::late);
}

IMP baton_resolve_forward_stret(id* receiver, SEL selector) {
  return forward(receiver, selector, true, Forwarder::late);
}

IMP baton_resolve_public_forward(id* receiver, SEL selector) {
  if (lacks_selector(selector)) return reinterpret_cast<IMP>(_objc_msgForward_stret);
  return forward(receiver, selector, false, Forwarder::public_one);
}

IMP baton_resolve_public_forward_stret(id* receiver, SEL selector) {
  if (is_selector(*receiver)) return _objc_msgForward;
  return forward(receiver, selector, true, Forwarder::public_one);
}
