// Lookups that return methods and slots.
#include "dispatch/slots.h"

#include "dispatch/class_caches.h"
#include "dispatch/forwarding.h"
#include "dispatch/lookup.h"
#include "dispatch/nil_methods.h"
#include "dispatch/resolvers.h"
#include "support/thread_state.h"

namespace baton {

// For what cannot be cached. Clang takes a slot lookup for a pure function, and may make a few
// before it reads their results.
struct TemporarySlots {
  objc_slot old_form[4];
  MethodList no_list{nullptr, 3, nullptr};
  objc_method new_form;
  unsigned next;
};

namespace {

TemporarySlots& temporary() {
  TemporarySlots*& slots = thread_heap().temporary_slots;
  return *(slots ? slots : slots = create<TemporarySlots>());
}

objc_slot* temporary_slot(const objc_slot& value) {
  TemporarySlots& slots = temporary();
  return &(slots.old_form[slots.next++ % std::size(slots.old_form)] = value);
}

// The version is read first, so a change that the lookup misses leaves it out of date.
void read_version(std::uint64_t* version) {
  // Acquire, paired with the release in bump_cache_version().
  if (version) *version = __atomic_load_n(&objc_method_cache_version, __ATOMIC_ACQUIRE);
}

[[gnu::always_inline]] inline Method find_versioned(Class cls, SEL selector,
                                                    std::uint64_t* version) {
  read_version(version);
  return cls && selector ? method_for(cls, registered(selector)->key) : nullptr;
}

// The slot for `imp`, which a lookup in `cls` gave. It can be kept only if it is a real method.
objc_slot2* slot_for(IMP imp, Class cls, SEL selector, std::uint64_t* version) {
  Method method = find_versioned(cls, selector, version);
  if (!method || implementation_of(method) != imp) {
    method = &(temporary().new_form = {imp, selector, sel_getType_np(selector)});
    if (version) *version = 0;
  }
  return as_slot(method);
}

// The method that a send would run, if that is cached and needs no ceremony. Otherwise null.
[[gnu::always_inline]] inline Method plain_method(Class cls, SEL selector, std::uint64_t* version) {
  // Acquire, paired with the release in mark_ready().
  if (!cls || !selector || !(cls->flags.load(std::memory_order_acquire) & class_flag::ready) ||
      options.checkers.blind_to_assembly) [[unlikely]]
    return nullptr;
  read_version(version);
  auto* method =
      static_cast<Method>(const_cast<void*>(live_value(cls->state->methods, selector->key)));
  return method && types_agree(selector->key, method) &&
                 (has_messengers || !forwards_at_lookup(implementation_of(method)))
             ? method
             : nullptr;
}

// A slot that lasts, so that a signal handler's lookups cannot overwrite it. Null if none is
// cached.
[[gnu::always_inline]] inline objc_slot* cached_slot(Class cls, SEL selector) {
  if (!cls || (has_messengers && !cls->state) || !selector) [[unlikely]]
    return nullptr;
  return as_old_slot(live_value(cache_of_slots(cls), selector->key | slot_entry_bit));
}

objc_slot* shared_slot(Class cls, SEL selector) {
  return cached_slot(cls && selector ? lender_for(cls, selector->key) : nullptr, selector);
}

// Null if the class has no such method, or it cannot be cached.
objc_slot* lasting_slot(Class cls, SEL selector) {
  if (!cls || !selector) return nullptr;
  state_of(cls);
  selector = registered(selector);
  const Cached cached = cached_slot_entry(cls, selector->key);
  if (cached.state != EntryState::stale &&
      (cached.state != EntryState::provisional || !cls->has(class_flag::ready))) {
    return as_old_slot(cached.value);
  }
  return may_have_method(cls, name_of(selector)) ? find_and_cache_slot(cls, selector->key)
                                                 : nullptr;
}

// The older slot for `imp`, which a lookup in `cls` gave. It does not cache the method as well,
// whose entry would take the slot's first place in the table.
objc_slot* old_slot_for(IMP imp, Class cls, SEL selector) {
  objc_slot* slot = lasting_slot(cls, selector);
  if (slot && atomic_word::load_relaxed(slot->method) == imp) return slot;
  const char* types = sel_getType_np(selector);
  if (!types) types = method_getTypeEncoding(find_versioned(cls, selector, nullptr));
  return temporary_slot({nullptr, nullptr, types, 0, imp, selector});
}

[[gnu::noinline]] objc_slot* lookup_sender_slow(id* receiver, SEL selector) {
  if (!receiver || !*receiver) return nil_slot_for(selector);
  if (objc_slot* slot = shared_slot(dispatch_class(*receiver), selector)) return slot;
  const IMP imp = objc_msg_lookup2(receiver, selector);
  return old_slot_for(imp, dispatch_class(*receiver), selector);
}

[[gnu::noinline]] objc_slot* lookup_super_slow(objc_super* super, SEL selector) {
  if (!super || !super->receiver) return nil_slot_for(selector);
  if (objc_slot* slot = shared_slot(super->super_class, selector)) return slot;
  const IMP imp = objc_msg_lookup_super(super, selector);
  return old_slot_for(imp, super->super_class, selector);
}

[[gnu::noinline]] objc_slot2* lookup_version_slow(id* receiver, SEL selector, uint64_t* version) {
  id original = receiver ? *receiver : nullptr;
  const IMP imp = objc_msg_lookup2(receiver, selector);
  id actual = receiver ? *receiver : nullptr;
  objc_slot2* slot = slot_for(imp, dispatch_class(actual), selector, version);
  // A proxy's method says nothing about the class of the original receiver.
  if (version && actual != original) *version = 0;
  return slot;
}

[[gnu::noinline]] objc_slot2* lookup_super2_slow(objc_super* super, SEL selector) {
  const IMP imp = objc_msg_lookup_super(super, selector);
  return slot_for(imp, super ? super->super_class : nullptr, selector, nullptr);
}

[[gnu::noinline]] Method resolve_and_find(Class cls, SEL selector) {
  return resolve_for_question(cls, registered(selector)) ? find_versioned(cls, selector, nullptr)
                                                         : nullptr;
}

}  // namespace
}  // namespace baton

using namespace baton;

Method class_getInstanceMethod(Class cls, SEL selector) {
  Method method = find_versioned(cls, selector, nullptr);
  return method || !cls || !selector || !has_resolver(cls) ? method
                                                           : resolve_and_find(cls, selector);
}

Method class_getClassMethod(Class cls, SEL selector) {
  return cls ? class_getInstanceMethod(cls->is_meta() ? cls : cls->isa, selector) : nullptr;
}

objc_slot2* objc_get_slot2(Class cls, SEL selector, uint64_t* version) {
  return as_slot(find_versioned(cls, selector, version));
}

objc_slot* objc_get_slot(Class cls, SEL selector) {
  if (objc_slot* slot = cached_slot(cls, selector)) return slot;
  Method method = find_versioned(cls, selector, nullptr);
  return method ? old_slot_for(implementation_of(method), cls, selector) : nullptr;
}

objc_slot2* objc_slot_lookup_version(id* receiver, SEL selector, uint64_t* version) {
  Method method = receiver ? plain_method(dispatch_class(*receiver), selector, version) : nullptr;
  return method ? as_slot(method) : lookup_version_slow(receiver, selector, version);
}

objc_slot* objc_msg_lookup_sender(id* receiver, SEL selector, id) {
  if (!receiver) [[unlikely]]
    return lookup_sender_slow(receiver, selector);
  objc_slot* slot = cached_slot(likely_class(*receiver), selector);
  return slot ? slot : lookup_sender_slow(receiver, selector);
}

extern "C" OBJC_PUBLIC objc_slot2* objc_slot_lookup_super2(objc_super* super, SEL selector) {
  Method method =
      super && super->receiver ? plain_method(super->super_class, selector, nullptr) : nullptr;
  return method ? as_slot(method) : lookup_super2_slow(super, selector);
}

extern "C" OBJC_PUBLIC objc_slot* objc_slot_lookup_super(objc_super* super, SEL selector) {
  objc_slot* slot = super && super->receiver ? cached_slot(super->super_class, selector) : nullptr;
  return slot ? slot : lookup_super_slow(super, selector);
}
