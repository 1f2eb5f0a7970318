// What the near library and the plugin's routines have in common. Each function tries the usual
// case, and otherwise leaves for the runtime's function of the same purpose. That reads the code of
// whoever called, so these must be compiled with optimisation, which makes the call a jump.
#pragma once

#include "fast/accessors.h"
#include "fast/instances.h"
#include "fast/pools.h"
#include "fast/returns.h"

extern "C" {
objc_object* objc_retain(objc_object*);
objc_object* objc_retainBlock(objc_object*);
void objc_release(objc_object*);
objc_object* objc_storeStrong(objc_object**, objc_object*);
objc_object* objc_loadWeakRetained(objc_object**);
objc_object* objc_autorelease(objc_object*);
objc_object* objc_autoreleaseReturnValue(objc_object*);
objc_object* objc_retainAutoreleaseReturnValue(objc_object*);
objc_object* objc_retainAutoreleasedReturnValue(objc_object*);
void* objc_autoreleasePoolPush();
void objc_autoreleasePoolPop(void*);
objc_object* objc_getProperty(objc_object*, objc_selector*, std::ptrdiff_t, bool);
void objc_setProperty_atomic(objc_object*, objc_selector*, objc_object*, std::ptrdiff_t);
void objc_setProperty_nonatomic(objc_object*, objc_selector*, objc_object*, std::ptrdiff_t);
objc_object* objc_alloc(objc_class*);
objc_object* objc_alloc_init(objc_class*);
objc_object* class_createInstance(objc_class*, std::size_t);
objc_object* object_dispose(objc_object*);
}

namespace baton::fast {

using Getter = Object* (*)(Object*, Selector*);

template <bool HasTried = false>
BATON_FAST Object* retain(Object* object) {
  if (try_retain<HasTried>(object)) [[likely]]
    return object;
  return objc_retain(object);
}

BATON_FAST Object* autorelease(Object* object, Code caller) {
  if (try_autorelease(object, caller)) [[likely]]
    return object;
  return objc_autorelease(object);
}

BATON_FAST Object* autorelease_return(Object* object, Code caller) {
  if (try_autorelease_return(object, caller)) [[likely]]
    return object;
  return objc_autoreleaseReturnValue(object);
}

BATON_FAST Object* retain_autorelease_return(Object* object, Code caller) {
  if (try_retain_autorelease_return(object, caller)) [[likely]]
    return object;
  return objc_retainAutoreleaseReturnValue(object);
}

BATON_FAST Object* get_property(Object* holder, Selector* selector, std::ptrdiff_t offset,
                                bool atomic, Code caller) {
  if (!atomic) [[unlikely]]
    return objc_getProperty(holder, selector, offset, false);
  return get_atomically(holder, offset, caller, objc_autoreleaseReturnValue,
                        [=] { return objc_getProperty(holder, selector, offset, true); });
}

// `Release` is a function, not its inlined code.
template <void (*Release)(Object*)>
[[gnu::noinline, gnu::cold]] void set_retained(Object* holder, Selector* selector, Object* value,
                                               std::ptrdiff_t offset) {
  objc_setProperty_atomic(holder, selector, value, offset);
  Release(value);
}

template <void (*Release)(Object*)>
BATON_FAST void set_property(Object* holder, Selector* selector, Object* value,
                             std::ptrdiff_t offset) {
  // Only a hint, which spares other threads a needless retain.
  const bool seems_owned =
      may_own(holder) && load_relaxed(count_word(holder)).is_owned_by(host::tag());
  if (!seems_owned || !try_retain(value)) [[unlikely]]
    return objc_setProperty_atomic(holder, selector, value, offset);
  if (!try_exchange(holder, offset, value)) [[unlikely]]
    return set_retained<Release>(holder, selector, value, offset);
  Release(value);
}

}  // namespace baton::fast
