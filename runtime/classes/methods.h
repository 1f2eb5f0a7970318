// Finding and changing the methods of classes. Locks: classes, unless a function says otherwise.
#pragma once

#include "abi/class.h"
#include "support/atomic_word.h"
#include "support/locks.h"
#include "types/encoding.h"
#include "types/selectors.h"

namespace baton {

struct FoundMethod {
  Method method = nullptr;
  Class owner = nullptr;
  // The rest is about a selector with types.
  Fit fit = Fit::direct;
  bool types_differ = false;     // No method of the name has exactly those.
  Method passed_over = nullptr;  // The nearest of the name, if that is not `method`.

  explicit operator bool() const { return method != nullptr; }
};

// The method of that name in the class itself or its categories, the newest first.
Method find_own_method(Class cls, NameId name);
Method find_in_list(MethodList* list, NameId name);
// The nearest method of that name in the class or above it.
FoundMethod find_method(Class cls, NameId name);

// Whether the caller holds the lock, and so may use and build the indexes of large classes.
enum class Locked : bool { no, yes };
// The nearest whose types fit the selector's; failing that, the nearest of that name.
FoundMethod find_method_for_key(Class cls, std::uintptr_t key, Locked locked);

inline bool types_agree(std::uintptr_t key, Method method) {
  return selector_key::variant(key) == 0 || key == method->selector->key ||
         !method->selector->types;
}

inline Fit fit_of(std::uintptr_t key, Method method) {
  return types_agree(key, method) ? Fit::direct
                                  : fit_of(types_of_key(key), method->selector->types);
}

// Whether a warning has named the method as one that a send passes over.
bool is_reported(Method passed_over);
// Notes that one will, and gives false if one has.
bool start_report(Method passed_over);

// Needs no lock. Null for a method that stands in for a forwarder.
Class owner_of(Method method);

// Makes a list that a compiler or the loader has built the class's own, though not yet part of it.
MethodList* adopt_methods(Class cls, EmittedMethodList* list);

// Needs no lock. Acquire, paired with the release in set_implementation().
inline IMP implementation_of(Method method) { return atomic_word::load_acquire(method->imp); }

// For a method without arguments or result. Locks: none held.
inline void call_method(Method method, id receiver) {
  BATON_ASSERT_NO_LOCK_HELD();
  reinterpret_cast<void (*)(id, SEL)>(implementation_of(method))(receiver, method->selector);
}

// For a method whose name affects traits.
bool has_original_code(Method method);
// Whether `voucher` itself defines the marker method, and the method found still has the code that
// the marker speaks for.
bool is_vouched_for(const FoundMethod& found, Class voucher, KnownName marker);

// For a list that nobody can be using yet: gives its -autorelease a wrapper, if it is an override.
void wrap_autorelease(Class cls, MethodList* list);
// A program that compares the method's IMP with its own function sees the wrapper, and so may
// install the function again and take the wrapper for the code to go on to. Relaxed: a late reader
// enters the function once more.
inline constinit std::atomic<bool> has_reinstalled_override{false};
// What such a function replaced the first time, for instances of `cls`; or else `code`.
IMP code_beneath_reinstalled(Class cls, IMP code);
// The list, which may be null, takes precedence over the class's present methods.
void add_method_list(Class cls, MethodList* list);
// For the list that this makes, disown_memory() frees the types too.
bool add_method(Class cls, SEL registered_selector, IMP imp, const char* types);
// Returns the old code, or null after adding the method.
IMP replace_method(Class cls, SEL registered_selector, IMP imp, const char* types);
// Leaves the class without methods of its own. Its caches are not touched.
void forget_method_lists(Class cls);

// Renews what `top` and all below it have cached or derived.
void all_methods_changed(Class top);

}  // namespace baton
