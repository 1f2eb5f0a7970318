// What the plugin puts into modules. It is compiled to bitcode for each processor, and embedded.
//
// A routine named after a function of the runtime takes that function's calls. One that ends in
// `_here` is always inlined: it tries the usual case, and calls the routine for the rest.
#define BATON_OUTSIDE_LIBRARY

#include "fast/entries.h"
#include "fast/sends.h"
#include "promise.h"

#define ROUTINE extern "C" [[gnu::noinline]]
#define HERE extern "C"

namespace baton::fast {

constinit layout::Link link;

namespace {

// Where there are sequences, a shared count is left to the routine.
BATON_FAST bool retain_as_usual(Object* object) {
  if (!is_counted(object)) [[unlikely]]
    return false;
  return (host::Sequences::exist ? owner_retain : retain_if_shared)(count_word(object));
}

}  // namespace

ROUTINE void baton_open(const layout::GuardedMethod* methods, std::size_t count) {
  if (objc_openFastPaths_np) objc_openFastPaths_np(layout::version, &link, methods, count);
}

// Counting

ROUTINE Object* baton_objc_retain(Object* object) { return retain(object); }
ROUTINE void baton_objc_release(Object* object) { release<objc_release>(object); }

ROUTINE void baton_objc_storeStrong(Object** place, Object* value) {
  Object* old = nullptr;
  try_store(place, value, old) ? baton_objc_release(old)
                               : static_cast<void>(objc_storeStrong(place, value));
}

ROUTINE Object* baton_retain_otherwise(Object* object) { return retain<true>(object); }

HERE Object* baton_objc_retain_here(Object* object) {
  if (!object) [[unlikely]]
    return object;
  if (retain_as_usual(object)) [[likely]]
    return object;
  return baton_retain_otherwise(object);
}

#ifdef __x86_64__
ROUTINE void baton_release_otherwise(Object* object) { release<objc_release, true>(object); }

HERE void baton_objc_release_here(Object* object) {
  if (!try_release_as_owner(object)) [[unlikely]]
    baton_release_otherwise(object);
}

HERE void baton_objc_storeStrong_here(Object** place, Object* value) {
  if (!place || (value && !retain_as_usual(value))) [[unlikely]]
    return baton_objc_storeStrong(place, value);
  Object* old = *place;
  *place = value;
  baton_objc_release_here(old);
}

ROUTINE Object* baton_objc_loadWeakRetained(Object** place) {
  return load_weak<objc_loadWeakRetained>(place);
}
HERE Object* baton_objc_loadWeakRetained_here(Object** place) {
  return load_weak<objc_loadWeakRetained>(place);
}
#endif

// Returns and pools. The latter are slower in line than as routines.

ROUTINE Object* baton_objc_autorelease(Object* object) {
  return autorelease(object, BATON_RETURN_ADDRESS());
}
ROUTINE Object* baton_objc_autoreleaseReturnValue(Object* object) {
  return autorelease_return(object, BATON_RETURN_ADDRESS());
}
ROUTINE Object* baton_objc_retainAutoreleaseReturnValue(Object* object) {
  return retain_autorelease_return(object, BATON_RETURN_ADDRESS());
}

HERE Object* baton_promise_here(Object* result) {
  BATON_PROMISE(result);
  return result;
}

// Each of these keeps a promise. This one retains the result, unless its count came with it.
ROUTINE Object* baton_claim(Object* result) {
  if (try_retain_result(result)) [[likely]]
    return result;
  return objc_retainAutoreleasedReturnValue(result);
}

HERE Object* baton_claim_here(Object* result) {
  if (try_retain_result<true>(result)) [[likely]]
    return result;
  return baton_claim(result);
}

// This one says whether the caller now has a count of the result.
ROUTINE bool baton_take(Object* result) {
  if (!result) [[unlikely]]
    return false;
  if (may_read(result)) [[likely]]
    return take_handed(result);
  return !is_small(result) && objc_retainAutoreleasedReturnValue(result);
}

HERE bool baton_take_here(Object* result) {
  if (is_readable(result)) [[likely]]
    return take_handed(result);
  return baton_take(result);
}

ROUTINE void* baton_objc_autoreleasePoolPush() { return push_pool<objc_autoreleasePoolPush>(); }
ROUTINE void baton_objc_autoreleasePoolPop(void* token) {
  pop_pool<objc_autoreleasePoolPop>(token);
}

// Accessors

ROUTINE void baton_objc_setProperty_nonatomic(Object* holder, Selector* selector, Object* value,
                                              std::ptrdiff_t offset) {
  Object* old = nullptr;
  holder&& try_store(ivar_at(holder, offset), value, old)
      ? baton_objc_release(old)
      : objc_setProperty_nonatomic(holder, selector, value, offset);
}

#ifdef __x86_64__
ROUTINE Object* baton_objc_getProperty(Object* holder, Selector* selector, std::ptrdiff_t offset,
                                       bool atomic) {
  return get_property(holder, selector, offset, atomic, BATON_RETURN_ADDRESS());
}

[[gnu::noinline]] static Object* get_property_and_claim(Object* holder, Selector* selector,
                                                        std::ptrdiff_t offset, bool atomic) {
  Object* value = objc_getProperty(holder, selector, offset, atomic);
  BATON_PROMISE(value);
  return baton_claim(value);
}

// For a call whose result is claimed.
ROUTINE Object* baton_get_retained(Object* holder, Selector* selector, std::ptrdiff_t offset,
                                   bool atomic) {
  Object* value = atomic ? try_get(holder, offset) : nullptr;
  if (value || (atomic && try_get_uncounted(holder, offset, value))) [[likely]]
    return value;
  return get_property_and_claim(holder, selector, offset, atomic);
}

ROUTINE void baton_objc_setProperty_atomic(Object* holder, Selector* selector, Object* value,
                                           std::ptrdiff_t offset) {
  set_property<baton_objc_release>(holder, selector, value, offset);
}
#endif

// Sends and allocation

extern "C" [[gnu::naked]] void baton_objc_msgSend() { BATON_SEND(link); }
extern "C" [[gnu::naked]] void baton_objc_msgSend_stret() { BATON_SEND_STRET(link); }

HERE layout::Code baton_code_for_here(Object* receiver, Selector* selector,
                                      layout::Code messenger) {
  return code_for(receiver, selector, messenger);
}

HERE bool baton_is_in_memory_here(Object* receiver) {
  if (!receiver) [[unlikely]]
    return false;
  // Keeps the two tests apart, which is shorter.
  __asm__ volatile("");
  return !is_small(receiver);
}
HERE Class* baton_class_here(Object* receiver) { return isa_of(receiver); }
HERE bool baton_holds_here(Class* const* guard, Word mask, Class* cls) {
  return holds(guard, mask, cls);
}

HERE bool baton_passes_here(Class* const* guard, Word mask, Object* receiver) {
  if (!receiver) [[unlikely]]
    return false;
  if (is_small(receiver)) [[unlikely]]
    return false;
  return holds(guard, mask, isa_of(receiver));
}

#ifdef __x86_64__
// The same in fewer bytes, but as assembly, which the linker may refuse to inline across files.
HERE bool baton_passes_tightly_here(Class* const* guard, Word mask, Object* receiver) {
  return mask ? port::passes_wide(guard, receiver) : port::passes_narrow(guard, receiver);
}
#endif

// Smaller at its call than the two steps.
ROUTINE Object* baton_get_and_claim(Object* receiver, Selector* selector) {
  Object* result = reinterpret_cast<Getter>(objc_msgSend)(receiver, selector);
  BATON_PROMISE(result);
  return baton_claim(result);
}

ROUTINE layout::Code baton_objc_msg_lookup_super(Super* super, Selector* selector) {
  return lookup_super(super, selector);
}

ROUTINE Object* baton_objc_alloc(objc_class* cls) { return alloc<objc_alloc>(cls); }
ROUTINE Object* baton_objc_alloc_init(objc_class* cls) {
  return alloc_init<objc_alloc_init>(cls, reinterpret_cast<Getter>(baton_objc_msgSend));
}

}  // namespace baton::fast

#include "borrowing_routines.h"
