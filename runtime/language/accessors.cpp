// What synthesized property accessors call.
#include <algorithm>
#include <cstring>
#include <functional>
#include <utility>

#include "dispatch/lookup.h"
#include "language/monitors.h"
#include "language/slot_stripe.h"
#include "lifetime/handoff.h"

namespace baton {
namespace {

id* slot_at(id object, std::ptrdiff_t offset) {
  return reinterpret_cast<id*>(reinterpret_cast<char*>(object) + offset);
}

// `copying` is 1 for -copy and 2 for -mutableCopy.
[[gnu::always_inline]] inline void set_property(id object, std::ptrdiff_t offset, id value,
                                                bool atomic, int copying) {
  if (!object) return;
  id* slot = slot_at(object, offset);
  value = copying == 0   ? retain(value)
          : copying == 2 ? send<id, name_mutable_copy>(value)
                         : send<id, name_copy>(value);
  if (!atomic) return release(std::exchange(*slot, value));
  id old = nullptr;
  {
    const SlotStripe stripe(slot);
    const LockGuard guard(stripe.lock());
    old = stripe.settle(std::exchange(*slot, value));
  }
  release(old);
}

[[gnu::noinline]] id get_property_slow(id* slot, Code caller) {
  return autorelease(SlotStripe(slot).load_retained([slot] { return *slot; }), caller);
}

// `property` is whichever of the two is the ivar.
void copy_struct(void* destination, const void* source, std::ptrdiff_t size, bool atomic,
                 const void* property) {
  if (!destination || !source || size <= 0) return;
  const auto copy = [&] { std::memmove(destination, source, static_cast<std::size_t>(size)); };
  if (!atomic) return static_cast<void>(copy());
  const LockGuard guard(SlotStripe(property).lock());
  copy();
}

using CopyHelper = void (*)(void* destination, const void* source);

// The helper is user code, so it runs under a monitor of this one property, not a shared lock.
void copy_cxx_object(void* destination, const void* source, CopyHelper helper,
                     const void* property) {
  if (!destination || !source || !helper) return;
  const MonitorGuard guard(property);
  helper(destination, source);
}

}  // namespace
}  // namespace baton

using namespace baton;

extern "C" {

OBJC_PUBLIC id objc_getProperty(id object, SEL, std::ptrdiff_t offset, bool atomic) {
  if (!object) return nullptr;
  id* slot = slot_at(object, offset);
  if (!atomic) return *slot;
  Lock& lock = SlotStripe(slot).lock();
  if (lock.try_lock_unannounced()) [[likely]] {
    id value = *slot;
    const bool retained = is_in_memory(value) && retain_for_return(value);
    lock.unlock_unannounced();
    if (retained) [[likely]]
      return push_entry(value, BATON_RESULT_RECEIVER());
  }
  return get_property_slow(slot, BATON_RESULT_RECEIVER());
}

OBJC_PUBLIC void objc_setProperty(id object, SEL, std::ptrdiff_t offset, id value, bool atomic,
                                  signed char copying) {
  set_property(object, offset, value, atomic, copying);
}

OBJC_PUBLIC void objc_setProperty_atomic(id object, SEL, id value, std::ptrdiff_t offset) {
  set_property(object, offset, value, true, 0);
}

OBJC_PUBLIC void objc_setProperty_atomic_copy(id object, SEL, id value, std::ptrdiff_t offset) {
  set_property(object, offset, value, true, 1);
}

OBJC_PUBLIC void objc_setProperty_nonatomic(id object, SEL, id value, std::ptrdiff_t offset) {
  set_property(object, offset, value, false, 0);
}

OBJC_PUBLIC void objc_setProperty_nonatomic_copy(id object, SEL, id value, std::ptrdiff_t offset) {
  set_property(object, offset, value, false, 1);
}

OBJC_PUBLIC void objc_getPropertyStruct(void* destination, const void* source, std::ptrdiff_t size,
                                        bool atomic, bool) {
  copy_struct(destination, source, size, atomic, source);
}

OBJC_PUBLIC void objc_setPropertyStruct(void* destination, const void* source, std::ptrdiff_t size,
                                        bool atomic, bool) {
  copy_struct(destination, source, size, atomic, destination);
}

// Either side may be the property, so both stripes are held, in rising order.
OBJC_PUBLIC void objc_copyPropertyStruct(void* destination, const void* source, std::ptrdiff_t size,
                                         bool atomic, bool) {
  const bool source_first = SlotStripe(source).index() < SlotStripe(destination).index();
  const void* first = source_first ? source : destination;
  const void* second = source_first ? destination : source;
  if (!atomic) return copy_struct(destination, source, size, false, nullptr);
  const LockGuard guard(SlotStripe(first).lock());
  copy_struct(destination, source, size, SlotStripe(first).index() != SlotStripe(second).index(),
              second);
}

OBJC_PUBLIC void objc_getCppObjectAtomic(void* destination, const void* source, CopyHelper helper) {
  copy_cxx_object(destination, source, helper, source);
}

OBJC_PUBLIC void objc_setCppObjectAtomic(void* destination, const void* source, CopyHelper helper) {
  copy_cxx_object(destination, source, helper, destination);
}

OBJC_PUBLIC void objc_copyCppObjectAtomic(void* destination, const void* source,
                                          CopyHelper helper) {
  const auto [first, second] = std::minmax<const void*>({destination, source}, std::less<>());
  const MonitorGuard guard(first);
  copy_cxx_object(destination, source, helper, second);
}
}
