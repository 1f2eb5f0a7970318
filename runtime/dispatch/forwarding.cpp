#include "dispatch/forwarding.h"

#include <objc/hooks.h>

#include "classes/class_state.h"
#include "classes/methods.h"
#include "dispatch/class_caches.h"
#include "dispatch/lookup.h"
#include "dispatch/nil_methods.h"
#include "dispatch/resolvers.h"
#include "dispatch/slots.h"
#include "platform/os.h"
#include "support/report.h"
#include "types/encoding.h"

namespace baton {
namespace {

constinit std::atomic<IMP> forward_handlers[2];

// The hooks start out callable, because a program may chain to the value that it replaces.
id no_proxy(id, SEL) { return nullptr; }

objc_slot* no_slot(id, SEL) { return nullptr; }

IMP no_forwarder(id, SEL selector) {
  // It sees for itself whether there is a hidden pointer.
  if constexpr (has_messengers) return reinterpret_cast<IMP>(baton_forward);
  // Without messengers, a late forwarder could not go on to the handler.
  const bool stret = may_have_hidden_pointer(selector);
  if (IMP handler = forward_handler(stret)) return handler;
  return reinterpret_cast<IMP>(stret ? baton_forward_stret : baton_forward);
}

IMP warn_of_mismatch(Class cls, SEL selector, objc_slot2* found) {
  auto* method = reinterpret_cast<Method>(found);
  if (!passed_alike(selector->types, method_getTypeEncoding(method))) {
    warn("%c[%s %s] is sent with the types %s, but the method has %s", cls->is_meta() ? '+' : '-',
         cls->name, sel_getName(selector), selector->types, method_getTypeEncoding(method));
  }
  return implementation_of(method);
}

bool has_new_mismatch_hook() {
  return _objc_selector_type_mismatch2 && _objc_selector_type_mismatch2 != warn_of_mismatch;
}

}  // namespace

bool has_proxy_hook() {
  return objc_proxy_lookup && objc_proxy_lookup != no_proxy && !forward_handler(false);
}

id find_proxy(id receiver, SEL selector) {
  if (!has_proxy_hook()) return nullptr;
  Class cls = dispatch_class(receiver);
  if (!has_resolver(cls)) return objc_proxy_lookup(receiver, selector);
  // Foundation's hook asks the resolver, and goes by its answer. That may ask about the method, and
  // must not find that it has just been added.
  const Resolving resolving(cls, registered(selector));
  return objc_proxy_lookup(receiver, selector);
}

bool has_forwarding_hook() {
  return (__objc_msg_forward2 && __objc_msg_forward2 != no_forwarder) || forward_handler(false);
}

// Sequentially consistent, so that a handler sees what was done before it was set.
IMP forward_handler(bool stret) { return forward_handlers[stret].load(); }

IMP forwarder_for(id receiver, SEL selector) {
  const IMP forwarder = __objc_msg_forward2 && !forward_handler(false)
                            ? __objc_msg_forward2(receiver, selector)
                            : nullptr;
  return forwarder ? forwarder : no_forwarder(receiver, selector);
}

IMP public_forwarder(bool stret) {
  // A program at a fixed address has addresses of its own for the functions that it imports.
  static constinit std::atomic<IMP> known[2];  // Relaxed: every thread stores the same.
  if (IMP imp = known[stret].load(std::memory_order_relaxed)) return imp;
  auto imp = reinterpret_cast<IMP>(
      os::find_interposable(stret ? "_objc_msgForward_stret" : "_objc_msgForward"));
  if (!imp) imp = stret ? reinterpret_cast<IMP>(_objc_msgForward_stret) : _objc_msgForward;
  known[stret].store(imp, std::memory_order_relaxed);
  return imp;
}

bool is_late_forwarder(IMP imp) {
  return imp == reinterpret_cast<IMP>(baton_forward) ||
         imp == reinterpret_cast<IMP>(baton_forward_stret);
}

void unrecognized_selector(id receiver, SEL selector) {
  const bool is_class = object_isClass(receiver);
  fatal("%c[%s %s]: unrecognized selector sent to %s %p", is_class ? '+' : '-',
        object_getClassName(receiver), sel_getName(selector), is_class ? "class" : "instance",
        static_cast<void*>(receiver));
}

bool has_mismatch_hook() { return has_new_mismatch_hook() || _objc_selector_type_mismatch; }

IMP handle_type_mismatch(Class cls, SEL selector, Method method) {
  if (has_new_mismatch_hook()) return _objc_selector_type_mismatch2(cls, selector, as_slot(method));
  if (!_objc_selector_type_mismatch) return warn_of_mismatch(cls, selector, as_slot(method));
  objc_slot found = old_slot_for(method);
  const objc_slot* chosen = _objc_selector_type_mismatch(cls, selector, &found);
  return chosen ? chosen->method : nullptr;
}

void report_passed_over(SEL selector, const FoundMethod& found) {
  const LockGuard guard(locks.classes, LockGuard::IfAvailable{});
  if (!guard || !start_report(found.passed_over)) return;
  const auto sign = [](Class owner) { return owner->is_meta() ? '+' : '-'; };
  Class owner = owner_of(found.passed_over);
  const char* name = sel_getName(selector);
  warn("%c[%s %s] has the types %s, so a send with %s passes it over, and runs %c[%s %s]",
       sign(owner), owner->name, name, method_getTypeEncoding(found.passed_over), selector->types,
       sign(found.owner), found.owner->name, name);
}

}  // namespace baton

id (*objc_proxy_lookup)(id, SEL) = baton::no_proxy;
IMP (*__objc_msg_forward2)(id, SEL) = baton::no_forwarder;
objc_slot* (*__objc_msg_forward3)(id, SEL) = baton::no_slot;
IMP (*_objc_selector_type_mismatch2)(Class, SEL, objc_slot2*) = baton::warn_of_mismatch;
objc_slot* (*_objc_selector_type_mismatch)(Class, SEL, objc_slot*) = nullptr;

void objc_setForwardHandler(void* handler, void* stret_handler) {
  baton::forward_handlers[true] = reinterpret_cast<IMP>(stret_handler);
  baton::forward_handlers[false] = reinterpret_cast<IMP>(handler);
}

// For root_classes.m.
extern "C" void baton_unrecognized_selector(id receiver, SEL selector) {
  baton::unrecognized_selector(receiver, selector);
}
