#include "dispatch/forwarding.h"

#include <objc/hooks.h>

#include <cerrno>

#include "classes/class_state.h"
#include "classes/methods.h"
#include "dispatch/lookup.h"
#include "dispatch/slots.h"
#include "support/locks.h"
#include "support/report.h"

namespace baton {
namespace {

[[noreturn]] void unrecognized_selector_stret(void*, id receiver, SEL selector) {
  unrecognized_selector(receiver, selector);
}

// The hooks start out callable, because a program may chain to the value that it replaces.
id no_proxy(id, SEL) { return nullptr; }

objc_slot* no_slot(id, SEL) { return nullptr; }

IMP no_forwarder(id, SEL selector) {
  const bool stret = nil_method_for(selector) == reinterpret_cast<IMP>(baton_nil_method_stret);
  return stret ? reinterpret_cast<IMP>(unrecognized_selector_stret)
               : reinterpret_cast<IMP>(unrecognized_selector);
}

IMP warn_of_mismatch(Class cls, SEL selector, objc_slot2* found) {
  auto* method = reinterpret_cast<Method>(found);
  warn("%c[%s %s] is sent with the types %s, but the method has %s", cls->is_meta() ? '+' : '-',
       cls->name, sel_getName(selector), selector->types, method_getTypeEncoding(method));
  return implementation_of(method);
}

bool has_new_mismatch_hook() {
  return _objc_selector_type_mismatch2 && _objc_selector_type_mismatch2 != warn_of_mismatch;
}

}  // namespace

bool resolve_method(Class cls, SEL selector) {
  // Foundation's proxy hook asks these methods.
  if (objc_proxy_lookup && objc_proxy_lookup != no_proxy) return false;
  const NameId resolver = cls->is_meta() ? name_resolve_class_method : name_resolve_instance_method;
  Class plain_class = nullptr;
  Method method = nullptr;
  {
    const LockGuard guard(locks.classes);
    plain_class = visible_class(cls->state->plain_class);
    method = find_method(plain_class->isa, resolver).method;
  }
  if (!method) return false;
  // Its answer means little: many add the method and then return what `super` says.
  reinterpret_cast<BOOL (*)(Class, SEL, SEL)>(implementation_of(method))(
      plain_class, method->selector, selector);
  return true;
}

id find_proxy(id receiver, SEL selector) {
  return objc_proxy_lookup ? objc_proxy_lookup(receiver, selector) : nullptr;
}

bool has_forwarding_hook() { return __objc_msg_forward2 && __objc_msg_forward2 != no_forwarder; }

IMP forwarder_for(id receiver, SEL selector) {
  const IMP forwarder = __objc_msg_forward2 ? __objc_msg_forward2(receiver, selector) : nullptr;
  return forwarder ? forwarder : no_forwarder(receiver, selector);
}

bool is_unrecognized(IMP forwarder) {
  return forwarder == reinterpret_cast<IMP>(unrecognized_selector) ||
         forwarder == reinterpret_cast<IMP>(unrecognized_selector_stret);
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

}  // namespace baton

id (*objc_proxy_lookup)(id, SEL) = baton::no_proxy;
IMP (*__objc_msg_forward2)(id, SEL) = baton::no_forwarder;
objc_slot* (*__objc_msg_forward3)(id, SEL) = baton::no_slot;
IMP (*_objc_selector_type_mismatch2)(Class, SEL, objc_slot2*) = baton::warn_of_mismatch;
objc_slot* (*_objc_selector_type_mismatch)(Class, SEL, objc_slot*) = nullptr;

int objc_registerTracingHook(SEL, objc_tracing_hook) { return ENOTSUP; }
