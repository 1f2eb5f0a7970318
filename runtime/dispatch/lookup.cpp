#include "dispatch/lookup.h"

#include "classes/class_state.h"
#include "classes/methods.h"
#include "dispatch/class_caches.h"
#include "dispatch/forwarders.h"
#include "dispatch/forwarding.h"
#include "dispatch/initialize.h"
#include "dispatch/nil_methods.h"
#include "dispatch/resolvers.h"
#include "support/locks.h"
#include "support/report.h"
#include "support/watch.h"

namespace baton {

IMP lookup_method(Class cls, SEL selector) {
  BATON_ASSERT_NO_LOCK_HELD();
  selector = registered(selector);
  ensure_initialized(cls);
  acquire_initializations();
  Cached cached = cached_entry(cls->sends, selector->key);
  if (Class lender = cached.value ? nullptr : lender_for(cls, selector->key)) {
    cached = cached_entry(lender->sends, selector->key);
    // Without messengers the copy would need a slot, and so the heap.
    if (has_messengers && cached.state == EntryState::live) count_shared_send(cls, selector->key);
  }
  const bool is_usable =
      cached.state == EntryState::live ||
      (cached.state == EntryState::provisional && !cls->has(class_flag::ready)) ||
      (cached.state == EntryState::checked && !has_mismatch_hook());
  if (is_usable) return code_in(cached.value);

  const auto search = [&] {
    return may_have_method(cls, name_of(selector)) ? find_and_cache_send(cls, selector->key)
                                                   : FoundMethod{};
  };
  FoundMethod found = search();
  if (!found && has_resolver(cls) && !has_proxy_hook() && resolve_for_send(cls, selector))
    found = search();
  if (!found) return nullptr;
  if (found.passed_over) {
    report_passed_over(selector, found);
    // Only now can it be cached.
    search();
  }
  if (is_mismatch(found)) return handle_type_mismatch(cls, selector, found.method);
  if (found.fit != Fit::widened) return code_for_send(found);
  const LockGuard guard(locks.classes);
  return code_for_send(found);
}

namespace {

// What to do where the hook has no forwarder. A messenger has the receiver, so asking later would
// bring no other answer; the caller of a lookup function may keep the IMP for other receivers.
enum class IfUnrecognized : bool { abort, ask_later };

IMP forwarder_or(IfUnrecognized otherwise, id receiver, SEL selector) {
  IMP forwarder = forwarder_for(receiver, selector);
  if (otherwise == IfUnrecognized::abort && is_late_forwarder(forwarder) &&
      !forward_handler(false)) {
    unrecognized_selector(receiver, selector);
  }
  return forwarder;
}

// For a receiver that lacks the method. Null if a proxy has replaced it.
IMP lookup_missing(id* receiver, SEL selector, IfUnrecognized otherwise) {
  id proxy = find_proxy(*receiver, selector);
  if (proxy && std::exchange(*receiver, proxy) != proxy) return nullptr;
  // The same receiver: the hook may have added the method.
  IMP imp = proxy ? lookup_method(dispatch_class(proxy), selector) : nullptr;
  const bool is_code = imp && !is_late_forwarder(imp) && !forwards_at_lookup(imp);
  return is_code ? imp : forwarder_or(otherwise, *receiver, selector);
}

// Never null. A proxy may replace `*receiver`.
IMP lookup_send(id* receiver, SEL selector, IfUnrecognized otherwise) {
  if (!*receiver) return nil_method_for(selector);
  for (;;) {
    if (IMP imp = lookup_method(class_to_search(*receiver, selector), selector))
      return forwards_at_lookup(imp) ? forward_at_lookup(receiver, selector, imp) : imp;
    if (IMP imp = lookup_missing(receiver, selector, otherwise)) return imp;
  }
}

IMP lookup_super_send(id receiver, Class cls, SEL selector, IfUnrecognized otherwise) {
  if (!receiver) return nil_method_for(selector);
  ensure_initialized(class_to_search(receiver, selector));
  IMP imp = cls ? lookup_method(cls, selector) : nullptr;
  if (!imp) imp = reinterpret_cast<IMP>(default_weak_method(name_of(registered(selector))));
  return imp && !forwards_at_lookup(imp) ? imp : forwarder_or(otherwise, receiver, selector);
}

}  // namespace

Class class_to_search(id receiver, SEL selector) {
  if (!selector) {
    fatal("a null selector is sent to %p, of class %s", static_cast<void*>(receiver),
          object_getClassName(receiver));
  }
  if (options.checkers.memory && is_in_memory(receiver)) os::check_not_freed(receiver);
  Class cls = dispatch_class(receiver);
  if (cls && options.zombies) watch_message(receiver, selector);
  if (cls) return cls;
  if (!small_object_tag(receiver)) {
    fatal("%s is sent to %p, which has no class", sel_getName(selector),
          static_cast<void*>(receiver));
  }
  fatal("%s is sent to the small object %p, but no class is registered for its tag %u",
        sel_getName(selector), static_cast<void*>(receiver),
        static_cast<unsigned>(small_object_tag(receiver)));
}

bool has_method(Class cls, SEL selector) {
  return cls && selector && has_method_named(cls, name_of(registered(selector)));
}

}  // namespace baton

using namespace baton;

IMP baton_resolve_send(id* receiver, SEL selector) {
  return lookup_send(receiver, selector, IfUnrecognized::abort);
}

IMP baton_resolve_super_send(id receiver, Class cls, SEL selector) {
  return lookup_super_send(receiver, cls, selector, IfUnrecognized::abort);
}

namespace {

[[gnu::always_inline]] inline IMP cached_code_if_any(Class cls, SEL selector) {
  if (!cls || !selector) [[unlikely]]
    return nullptr;
  return cached_code(cls, selector->key);
}

// The lookup functions have no frame of their own, and end in a jump to one of these three.
[[gnu::noinline]] IMP lookup_for_replaceable_receiver(id* receiver, SEL selector) {
  return receiver ? lookup_send(receiver, selector, IfUnrecognized::ask_later)
                  : nil_method_for(selector);
}

[[gnu::noinline]] IMP lookup_for_super(objc_super* super, SEL selector) {
  if (!super || !selector) return nil_method_for(selector);
  return lookup_super_send(super->receiver, super->super_class, selector,
                           IfUnrecognized::ask_later);
}

[[gnu::noinline]] IMP lookup_for_fixed_receiver(id receiver, SEL selector) {
  if (!receiver || !selector) return nil_method_for(selector);
  Class cls = class_to_search(receiver, selector);
  IMP imp = lookup_method(cls, selector);
  // The caller keeps its receiver, so only forwarding can reach a proxy.
  if (!imp && find_proxy(receiver, selector) == receiver) imp = lookup_method(cls, selector);
  return imp && !forwards_at_lookup(imp) ? imp : forwarder_for(receiver, selector);
}

}  // namespace

IMP objc_msg_lookup2(id* receiver, SEL selector) {
  IMP imp = receiver ? cached_code_if_any(likely_class(*receiver), selector) : nullptr;
  return imp ? imp : lookup_for_replaceable_receiver(receiver, selector);
}

IMP objc_msg_lookup(id receiver, SEL selector) {
  IMP imp = cached_code_if_any(likely_class(receiver), selector);
  return imp ? imp : lookup_for_fixed_receiver(receiver, selector);
}

IMP objc_msg_lookup_super(objc_super* super, SEL selector) {
  if (!super || !super->receiver) [[unlikely]]
    return lookup_for_super(super, selector);
  IMP imp = cached_code_if_any(super->super_class, selector);
  return imp ? imp : lookup_for_super(super, selector);
}

BOOL class_respondsToSelector(Class cls, SEL selector) {
  if (has_method(cls, selector)) return YES;
  return cls && selector && has_resolver(cls) && class_getInstanceMethod(cls, selector);
}

namespace {

[[gnu::always_inline]] inline IMP implementation_in(Class cls, SEL selector, bool stret) {
  if (!cls || !selector) return nullptr;
  selector = registered(selector);
  state_of(cls);
  ensure_initialized(cls);
  acquire_initializations();
  Method method = method_for(cls, selector->key);
  if (method && types_agree(selector->key, method)) [[likely]]
    return implementation_of(method);
  if (!method && has_resolver(cls) && has_proxy_hook()) resolve_for_question(cls, selector);
  IMP imp = lookup_method(cls, selector);
  return imp ? imp : forwarder_for_any_receiver(selector, stret);
}

}  // namespace

IMP class_getMethodImplementation(Class cls, SEL selector) {
  return implementation_in(cls, selector, false);
}

IMP class_getMethodImplementation_stret(Class cls, SEL selector) {
  return implementation_in(cls, selector, true);
}
