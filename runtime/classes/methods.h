// Finding and changing the methods of classes. Locks: classes, for everything here.
#pragma once

#include "abi/class.h"
#include "support/atomic_word.h"
#include "support/locks.h"
#include "types/selectors.h"

namespace baton {

struct FoundMethod {
  Method method = nullptr;
  Class owner = nullptr;
  bool types_differ = false;

  explicit operator bool() const { return method != nullptr; }
};

// The method of that name in the class itself or its categories, the newest first.
Method find_own_method(Class cls, NameId name);
Method find_in_list(MethodList* list, NameId name);
// The nearest method of that name in the class or above it.
FoundMethod find_method(Class cls, NameId name);
// The nearest whose types agree with the selector's; failing that, the nearest of that name.
FoundMethod find_method(Class cls, SEL registered_selector);

// For a method, or null, that the user is about to get: notes whose it is, and returns it.
Method hand_out(Method method, Class owner);

// Needs no lock. Acquire, paired with the release in set_implementation().
inline IMP implementation_of(Method method) { return atomic_word::load_acquire(method->imp); }

// For a method without arguments or result. Locks: none held.
inline void call_method(Method method, id receiver) {
  assert_no_lock_held();
  reinterpret_cast<void (*)(id, SEL)>(implementation_of(method))(receiver, method->selector);
}

// Whether `voucher` itself defines the marker method, and the method found still has the code that
// the marker speaks for.
bool is_vouched_for(const FoundMethod& found, Class voucher, KnownName marker);

// The list, which may be null, takes precedence over the class's present methods.
void add_method_list(Class cls, MethodList* list);
// For a list made by this function, disown_memory() frees the types too.
bool add_method(Class cls, SEL registered_selector, IMP imp, const char* types);
// Returns the old code, or null after adding the method.
IMP replace_method(Class cls, SEL registered_selector, IMP imp, const char* types);
// Leaves the class without methods of its own. Its caches are not touched.
void forget_method_lists(Class cls);

// Invalidates what `top` and all below it have cached or derived.
void all_methods_changed(Class top);

}  // namespace baton
