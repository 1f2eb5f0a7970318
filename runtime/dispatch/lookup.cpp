#include "dispatch/lookup.h"

#include "classes/class_state.h"
#include "classes/methods.h"
#include "cpu.h"
#include "dispatch/cache.h"
#include "dispatch/forwarding.h"
#include "dispatch/initialize.h"
#include "support/locks.h"
#include "support/report.h"
#include "support/seams.h"
#include "support/watch.h"
#include "types/encoding.h"

namespace baton {
namespace {

id enter_autorelease_override(id receiver, SEL) { return send_autorelease_override(receiver); }

// Locks: classes.
bool is_autorelease_override(const FoundMethod& found) {
  return name_of(found.method->selector) == name_autorelease && !found.owner->is_meta() &&
         !is_vouched_for(found, found.owner, name_arc_compliant);
}

// Searches the method lists and notes the answer in the cache, once the class is ready.
FoundMethod find_and_cache(Class cls, SEL selector) {
  const LockGuard guard(locks.classes);
  const FoundMethod found = find_method(cls, selector);
  if (!cls->has(class_flag::ready)) return found;
  if (!found) {
    cache_method(cls, selector->key, EntryState::absent, nullptr);
    return found;
  }
  // At each send, TSan must be told that +initialize came first, and ASan shown the receiver.
  const bool checked =
      found.types_differ || options.checkers.blind_to_assembly || is_autorelease_override(found);
  cache_method(cls, selector->key, checked ? EntryState::checked : EntryState::live,
               found.method->imp);
  return found;
}

// An -autorelease override ends in objc_autorelease(), which must know not to send it again. So a
// send enters it through the runtime, while a super send or a kept IMP goes straight to it.
IMP lookup_for_send(Class cls, SEL selector) {
  IMP imp = lookup_method(cls, selector);
  if (!imp || name_of(registered(selector)) != name_autorelease) return imp;
  const LockGuard guard(locks.classes);
  const FoundMethod found = find_method(cls, name_autorelease);
  return found && is_autorelease_override(found) ? reinterpret_cast<IMP>(enter_autorelease_override)
                                                 : imp;
}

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

IMP require_recognized(IMP imp, id receiver, SEL selector) {
  if (is_unrecognized(imp)) unrecognized_selector(receiver, selector);
  return imp;
}

}  // namespace

IMP lookup_method(Class cls, SEL selector) {
  assert_no_lock_held();
  selector = registered(selector);
  ensure_initialized(cls);
  acquire_initializations();
  const Cached cached = cached_entry(cls, selector->key);
  if (cached.state == EntryState::live) return cached.imp;
  if (cached.state == EntryState::checked && !has_mismatch_hook()) return cached.imp;

  FoundMethod found;
  if (cached.state != EntryState::absent) found = find_and_cache(cls, selector);
  if (!found && resolve_method(cls, selector)) found = find_and_cache(cls, selector);
  if (!found) return nullptr;
  if (found.types_differ) return handle_type_mismatch(cls, selector, found.method);
  return implementation_of(found.method);
}

IMP lookup_send(id* receiver, SEL selector) {
  if (!*receiver) return nil_method_for(selector);
  for (;;) {
    if (IMP imp = lookup_for_send(class_to_search(*receiver, selector), selector)) return imp;
    id proxy = find_proxy(*receiver, selector);
    if (!proxy) break;
    if (std::exchange(*receiver, proxy) != proxy) continue;
    // The same receiver: the hook may have added the method.
    if (IMP imp = lookup_method(dispatch_class(proxy), selector)) return imp;
    break;
  }
  return forwarder_for(*receiver, selector);
}

IMP lookup_super_send(id receiver, Class cls, SEL selector) {
  if (!receiver) return nil_method_for(selector);
  ensure_initialized(class_to_search(receiver, selector));
  IMP imp = cls ? lookup_method(cls, selector) : nullptr;
  return imp ? imp : forwarder_for(receiver, selector);
}

IMP nil_method_for(SEL selector) {
  const char* types = selector ? selector->types : nullptr;
  const ReturnKind kind = types ? return_kind(types) : ReturnKind::other;
  if ((kind == ReturnKind::floating && cpu::x87_returns_floating) ||
      (kind == ReturnKind::long_double && cpu::x87_returns_long_double)) {
    return reinterpret_cast<IMP>(baton_nil_method_fpret);
  }
  if (kind == ReturnKind::aggregate && cpu::returns_through_pointer(return_size(types))) {
    return reinterpret_cast<IMP>(baton_nil_method_stret);
  }
  return reinterpret_cast<IMP>(baton_nil_method);
}

}  // namespace baton

using namespace baton;

IMP baton_resolve_send(id* receiver, SEL selector) {
  IMP imp = lookup_send(receiver, selector);
  return require_recognized(imp, *receiver, selector);
}

IMP baton_resolve_super_send(id receiver, Class cls, SEL selector) {
  return require_recognized(lookup_super_send(receiver, cls, selector), receiver, selector);
}

IMP objc_msg_lookup2(id* receiver, SEL selector) {
  if (!receiver) return nil_method_for(selector);
  Class cls = dispatch_class(*receiver);
  IMP imp = cls && selector ? cached_method(cls, selector->key) : nullptr;
  return imp ? imp : lookup_send(receiver, selector);
}

namespace {

[[gnu::noinline]] IMP lookup_for_fixed_receiver(id receiver, SEL selector) {
  if (!receiver || !selector) return nil_method_for(selector);
  Class cls = class_to_search(receiver, selector);
  IMP imp = lookup_for_send(cls, selector);
  // The caller keeps its receiver, so only forwarding can reach a proxy.
  if (!imp && find_proxy(receiver, selector) == receiver) imp = lookup_method(cls, selector);
  return imp ? imp : forwarder_for(receiver, selector);
}

}  // namespace

IMP objc_msg_lookup(id receiver, SEL selector) {
  Class cls = dispatch_class(receiver);
  IMP imp = cls && selector ? cached_method(cls, selector->key) : nullptr;
  return imp ? imp : lookup_for_fixed_receiver(receiver, selector);
}

IMP objc_msg_lookup_super(objc_super* super, SEL selector) {
  if (!super || !super->receiver || !selector) [[unlikely]]
    return nil_method_for(selector);
  IMP imp = super->super_class ? cached_method(super->super_class, selector->key) : nullptr;
  return imp ? imp : lookup_super_send(super->receiver, super->super_class, selector);
}

BOOL class_respondsToSelector(Class cls, SEL selector) {
  if (!cls || !selector) return NO;
  selector = registered(selector);
  state_of(cls);
  const Cached cached = probe_cache(cls, selector->key, [selector](std::uintptr_t key) {
    return selector_key::name(key) == name_of(selector) && state_in(key) != EntryState::stale;
  });
  if (cached.state != EntryState::stale) return cached.state != EntryState::absent;
  return find_and_cache(cls, selector).method != nullptr;
}

IMP class_getMethodImplementation(Class cls, SEL selector) {
  if (!cls || !selector) return nullptr;
  selector = registered(selector);
  state_of(cls);
  if (IMP imp = cached_method(cls, selector->key)) return imp;
  IMP imp = lookup_method(cls, selector);
  return imp ? imp : forwarder_for(nullptr, selector);
}

IMP class_getMethodImplementation_stret(Class cls, SEL selector) {
  return class_getMethodImplementation(cls, selector);
}
