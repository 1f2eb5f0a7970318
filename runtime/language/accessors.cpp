// What synthesized property accessors call.
//
// An object's owner reads and writes its atomic references in restartable sequences. Any other
// thread first ends that ownership, and then takes a lock.
#include <algorithm>
#include <cstring>
#include <functional>
#include <utility>

#include "classes/literals.h"
#include "fast/accessors.h"
#include "language/copying.h"
#include "language/property_claim.h"
#include "language/reference_stripe.h"
#include "lifetime/handoff.h"

namespace baton {
namespace {

using fast::ivar_at;
using fast::may_own;

[[gnu::always_inline]] inline void prepare_for_lock(id object) {
  // Acquire, as in end_others_ownership().
  if (cpu::Sequences::exist &&
      !(may_own(object) && atomic_word::load_acquire(count_word(object)).is_shared()))
    end_others_ownership(object);
}

// `copying` is 1 for -copy and 2 for -mutableCopy.
[[gnu::always_inline]] inline void set_property(id object, std::ptrdiff_t offset, id value,
                                                bool atomic, int copying) {
  if (!object) return;
  id* ivar = ivar_at(object, offset);
  value = copying == 0   ? retain(value)
          : copying == 2 ? copy_of<name_mutable_copy>(value)
                         : copy_of<name_copy>(value);
  if (!atomic) return release(std::exchange(*ivar, value));
  if (may_own(object) && fast::try_exchange(object, offset, value)) [[likely]]
    return release(value);
  prepare_for_lock(object);
  // Asked first, because a sequence that ends during this call may have read the old value.
  const bool must_keep_old = is_ownership_in_doubt(object);
  id old = nullptr;
  {
    const ReferenceStripe stripe(ivar);
    const LockGuard guard(stripe.lock());
    old = stripe.settle(std::exchange(*ivar, value));
  }
  if (!must_keep_old) release(old);
}

[[gnu::noinline]] id get_property_slow(id object, id* ivar, Code caller) {
  const auto read = [=] {
    // A -retain override may set the property, and only a setter that locks will see the loan.
    if (may_own(object) && is_in_memory(*ivar) &&
        !isa_of(*ivar)->has(class_flag::counted | class_flag::immortal) &&
        !lies_among_literals(*ivar))
      end_own_ownership(object);
    return *ivar;
  };
  return autorelease(ReferenceStripe(ivar).load_retained(read), caller);
}

[[gnu::noinline]] id get_under_lock(id object, id* ivar, Code caller) {
  prepare_for_lock(object);
  Lock& lock = ReferenceStripe(ivar).lock();
  if (lock.try_lock_unannounced()) [[likely]] {
    id value = *ivar;
    const bool retained = is_in_memory(value) && fast::try_retain(value);
    lock.unlock_unannounced();
    if (retained) [[likely]]
      return autorelease(value, caller);
  }
  return get_property_slow(object, ivar, caller);
}

// `property` is whichever of the two is the ivar.
void copy_struct(void* destination, const void* source, std::ptrdiff_t size, bool atomic,
                 const void* property) {
  if (!destination || !source || size <= 0) return;
  const auto copy = [&] { std::memmove(destination, source, static_cast<std::size_t>(size)); };
  if (!atomic) return static_cast<void>(copy());
  const LockGuard guard(ReferenceStripe(property).lock());
  copy();
}

using CopyHelper = void (*)(void* destination, const void* source);

// The helper is user code, so it runs under a claim on this one property, not a shared lock.
[[gnu::always_inline]] inline void copy_cxx_object(void* destination, const void* source,
                                                   CopyHelper helper, const void* property) {
  if (!destination || !source || !helper) return;
  const PropertyClaim claim(property);
  helper(destination, source);
}

}  // namespace
}  // namespace baton

using namespace baton;

extern "C" {

OBJC_PUBLIC id objc_getProperty(id object, SEL, std::ptrdiff_t offset, bool atomic) {
  if (!object) return nullptr;
  id* ivar = ivar_at(object, offset);
  if (!atomic) return *ivar;
  const Code caller = BATON_RESULT_RECEIVER();
  return fast::get_atomically(
      object, offset, caller,
      [=](id value) { return autorelease_slow(value, caller, AutoreleaseKind::returned); },
      [=] { return get_under_lock(object, ivar, caller); });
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
  const bool source_first = ReferenceStripe(source).index() < ReferenceStripe(destination).index();
  const void* first = source_first ? source : destination;
  const void* second = source_first ? destination : source;
  if (!atomic) return copy_struct(destination, source, size, false, nullptr);
  const LockGuard guard(ReferenceStripe(first).lock());
  copy_struct(destination, source, size,
              ReferenceStripe(first).index() != ReferenceStripe(second).index(), second);
}

OBJC_PUBLIC void objc_getCppObjectAtomic(void* destination, const void* source, CopyHelper helper) {
  copy_cxx_object(destination, source, helper, source);
}

OBJC_PUBLIC void objc_setCppObjectAtomic(void* destination, const void* source, CopyHelper helper) {
  copy_cxx_object(destination, source, helper, destination);
}

OBJC_PUBLIC void objc_copyCppObjectAtomic(void* destination, const void* source,
                                          CopyHelper helper) {
  if (!destination || !source) return;
  const auto [first, second] = std::minmax<const void*>({destination, source}, std::less<>());
  const PropertyClaim claim(first);
  copy_cxx_object(destination, source, helper, second);
}
}
