// Lookups that return methods and slots.
#include "dispatch/slots.h"

#include "classes/class_state.h"
#include "dispatch/cache.h"
#include "dispatch/lookup.h"
#include "platform/thread_local.h"
#include "support/locks.h"

namespace baton {
namespace {

// Clang takes a slot lookup for a pure function, and may make a few before it reads their results.
struct TemporarySlots {
  objc_slot old_form[4];
  objc_method new_form;
  unsigned next;
};
BATON_THREAD_LOCAL TemporarySlots temporary{};

objc_slot* temporary_slot(const objc_slot& value) {
  return &(temporary.old_form[temporary.next++ % std::size(temporary.old_form)] = value);
}

std::uint64_t cache_version() {
  // Acquire, paired with the release in bump_cache_version().
  return __atomic_load_n(&objc_method_cache_version, __ATOMIC_ACQUIRE);
}

[[gnu::noinline]] Method find_and_cache_method(Class cls, SEL selector) {
  const LockGuard guard(locks.classes);
  const FoundMethod found = find_method(cls, selector);
  if (found) {
    cache_method(cls, selector->key | method_entry_bit, EntryState::live,
                 reinterpret_cast<IMP>(found.method));
  }
  return hand_out(found.method, found.owner);
}

// The version is read first, so a change that the lookup misses leaves it out of date.
Method find_versioned(Class cls, SEL selector, std::uint64_t* version) {
  if (version) *version = cache_version();
  if (!cls || !selector) return nullptr;
  selector = registered(selector);
  state_of(cls);
  // A race checker must see the lock, which orders the making of the method before its use.
  IMP cached =
      options.checkers.races ? nullptr : cached_method(cls, selector->key | method_entry_bit);
  return cached ? reinterpret_cast<Method>(cached) : find_and_cache_method(cls, selector);
}

// The slot for `imp`, which a lookup in `cls` gave. It can be kept only if it is a real method.
objc_slot2* slot_for(IMP imp, Class cls, SEL selector, std::uint64_t* version) {
  Method method = find_versioned(cls, selector, version);
  if (!method || implementation_of(method) != imp) {
    method = &(temporary.new_form = {imp, selector, sel_getType_np(selector)});
    if (version) *version = 0;
  }
  return as_slot(method);
}

objc_slot* old_slot_for(IMP imp, Class cls, SEL selector) {
  const char* types = sel_getType_np(selector);
  if (!types) types = method_getTypeEncoding(find_versioned(cls, selector, nullptr));
  return temporary_slot({nullptr, nullptr, types, 0, imp, selector});
}

}  // namespace
}  // namespace baton

using namespace baton;

Method class_getInstanceMethod(Class cls, SEL selector) {
  return find_versioned(cls, selector, nullptr);
}

Method class_getClassMethod(Class cls, SEL selector) {
  return cls ? class_getInstanceMethod(cls->is_meta() ? cls : cls->isa, selector) : nullptr;
}

objc_slot2* objc_get_slot2(Class cls, SEL selector, uint64_t* version) {
  return as_slot(find_versioned(cls, selector, version));
}

objc_slot* objc_get_slot(Class cls, SEL selector) {
  Method method = find_versioned(cls, selector, nullptr);
  return method ? temporary_slot(old_slot_for(method)) : nullptr;
}

objc_slot2* objc_slot_lookup_version(id* receiver, SEL selector, uint64_t* version) {
  id original = receiver ? *receiver : nullptr;
  const IMP imp = objc_msg_lookup2(receiver, selector);
  id actual = receiver ? *receiver : nullptr;
  objc_slot2* slot = slot_for(imp, dispatch_class(actual), selector, version);
  // A proxy's method says nothing about the class of the original receiver.
  if (version && actual != original) *version = 0;
  return slot;
}

objc_slot* objc_msg_lookup_sender(id* receiver, SEL selector, id) {
  const IMP imp = objc_msg_lookup2(receiver, selector);
  return old_slot_for(imp, receiver ? dispatch_class(*receiver) : nullptr, selector);
}

extern "C" OBJC_PUBLIC objc_slot2* objc_slot_lookup_super2(objc_super* super, SEL selector) {
  const IMP imp = objc_msg_lookup_super(super, selector);
  return slot_for(imp, super ? super->super_class : nullptr, selector, nullptr);
}

extern "C" OBJC_PUBLIC objc_slot* objc_slot_lookup_super(objc_super* super, SEL selector) {
  const IMP imp = objc_msg_lookup_super(super, selector);
  return old_slot_for(imp, super ? super->super_class : nullptr, selector);
}
