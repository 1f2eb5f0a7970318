#include "lifetime/counting.h"

#include <objc/objc-arc.h>

#include "dispatch/cache.h"
#include "dispatch/forwarding.h"
#include "dispatch/lookup.h"
#include "lifetime/blocks.h"
#include "lifetime/placed_objects.h"
#include "lifetime/side_tables.h"
#include "lifetime/traits.h"
#include "lifetime/weak_table.h"
#include "support/locks.h"
#include "support/report.h"
#include "support/watch.h"

namespace baton {
namespace {

using Mark = CountWord::Mark;

// Applies `change` to a live word without waiting. Gives the old word, or the tag in the way.
struct Update {
  CountWord old;
  Tag must_revoke;
};

template <typename Change>
Update attempt_update(CountWord& word, Change change) {
  for (;;) {
    // Acquire, paired with the releases of earlier updates: this one may be the last release.
    const CountWord old = atomic_word::load_acquire(word);
    if (!old.is_live()) return {old, 0};
    if (old.is_shared()) {
      if (atomic_word::compare_and_swap(word, old, change(old))) return {old, 0};
      continue;
    }
    const OwnerSection section;
    if (!old.is_owned_by(section.tag())) return {old, old.tag()};
    // Release, paired with the acquire above and the one in release_word().
    atomic_word::store_release(word, change(old));
    return {old, 0};
  }
}

// Fails harmlessly if the owner changed the word before it stopped, or another thread came first.
void take_over(CountWord& word, CountWord seen, Class cls) {
  revoke(seen.tag(), cls);
  const Tag heir = cls && cls->has(class_flag::born_shared) ? 0 : heir_of(seen.tag());
  atomic_word::compare_and_swap(word, seen, seen.given_to(heir));
}

// Returns the old word.
template <typename Change>
CountWord update(const void* counted, Class cls, Change change) {
  CountWord& word = count_word(counted);
  for (;;) {
    const auto [old, must_revoke] = attempt_update(word, change);
    if (old.is_freed()) {
      fatal("%p, of class %s, is used after it was freed", counted, cls ? cls->name : "unknown");
    }
    if (!must_revoke) return old;
    if (!interrupts_update_under(must_revoke)) {
      take_over(word, old, cls);
    } else if (atomic_word::compare_and_swap(word, old, change(old))) {
      return old;
    }
  }
}

// With a count of one and no weak reference, no other thread can reach the word, whoever owns it.
bool is_only_reference(const void* object, CountWord word) {
  return word.is_sole() && !is_in_filter(object);
}

// Sends -dealloc, or does its work for a class that has none.
[[gnu::noinline]] void deallocate_slow(id object) {
  Class cls = isa_of(object);
  SEL selector = &known_selector<name_dealloc>;
  const bool is_block = cls->has(class_flag::heap_block);
  const auto destroy = options.watch_lifetimes ? destroy_watched_block : destroy_block;
  IMP imp = is_block ? reinterpret_cast<IMP>(destroy) : lookup_method(cls, selector);
  if (!imp) return static_cast<void>(object_dispose(object));
  if (is_block || cached_method(cls, selector->key)) {
    const LockGuard guard(locks.classes);
    // Release, paired with the acquire in deallocate(): +initialize came before.
    cls->dealloc.store(is_block ? imp : cached_method(cls, selector->key),
                       std::memory_order_release);
  }
  reinterpret_cast<void (*)(id, SEL)>(imp)(object, selector);
}

[[gnu::always_inline]] inline void deallocate(id object) {
  assert_no_lock_held();
  // Acquire, paired with the release in deallocate_slow().
  IMP imp = isa_of(object)->dealloc.load(std::memory_order_acquire);
  if (!imp) [[unlikely]]
    return deallocate_slow(object);
  reinterpret_cast<void (*)(id, SEL)>(imp)(object, &known_selector<name_dealloc>);
}

// The whole of a release but -dealloc. True if it was the last.
bool release_without_message(id object) {
  const void* counted = counted_address(object);
  if (!release_word(counted, isa_of(object), object)) return false;
  if (options.watch_lifetimes) watch_final_release(object);
  clear_weak_references(object, atomic_word::load_relaxed(count_word(counted)));
  return true;
}

// False for an object without a count word. `use` names the operation, for the debugging modes.
bool has_count_word(id object, const char* use) {
  if (!is_in_memory(object)) return false;
  if (options.watch_lifetimes) [[unlikely]]
    watch_use(object, use);
  return !isa_of(object)->has(class_flag::immortal);
}

// Foundation turns a dead object into a zombie by giving it a class without these methods, and
// reports what is then forwarded.
template <KnownName Name>
bool is_foundation_zombie(id object) {
  Class cls = isa_of(object);
  return !cls->has(class_flag::instantiated | class_flag::heap_block | class_flag::placed) &&
         atomic_word::load_relaxed(count_word(object)).is_dying() && has_forwarding_hook() &&
         !class_respondsToSelector(cls, &known_selector<Name>);
}

[[gnu::noinline]] void release_and_deallocate(id object) {
  if (is_foundation_zombie<name_release>(object)) return send<void, name_release>(object);
  if (release_without_message(object)) deallocate(object);
}

// Mostly the owner's last release of an object that has weak references.
[[gnu::noinline]] void release_biased(id object, CountWord seen) {
  const bool was_last = try_as_owner([&](Tag tag) {
    if (!seen.is_owned_by(tag) || seen.owner_can_release(tag)) return false;
    atomic_word::store_relaxed(count_word(object), seen.dying());
    return true;
  });
  if (!was_last) return release_and_deallocate(object);
  clear_weak_references(object);
  deallocate(object);
}

// These two keep objc_storeStrong() without a stack frame.
[[gnu::noinline]] id store_strong_slow(id* location, id value) {
  id old = *location;
  if (old == value) return value;
  *location = value = retain(value);
  release(old);
  return opaque(value);
}

[[gnu::noinline]] id release_and_return(id old, id value) {
  release(old);
  return opaque(value);
}

// After the atomic subtraction that took a shared count to zero.
[[gnu::noinline]] void finish_shared_release(id object, CountWord old) {
  CountWord& word = count_word(object);
  // Acquire, paired with the release of every other thread's subtraction.
  static_cast<void>(atomic_word::load_acquire(word));
  atomic_word::store_relaxed(word, old.dying());
  clear_weak_references(object, old);
  deallocate(object);
}

}  // namespace

bool retain_word(const void* counted, Class cls) {
  return !update(counted, cls, [](CountWord old) { return old.retained(); }).is_dying();
}

bool release_word(const void* counted, Class cls, const void* identity) {
  CountWord& word = count_word(counted);
  announce_release(&word);
  // Acquire, paired with the release that left this reference the only one.
  const CountWord seen = atomic_word::load_acquire(word);
  if (is_only_reference(identity, seen)) {
    atomic_word::store_relaxed(word, seen.dying());
  } else if (update(counted, cls, [](CountWord old) { return old.released(); }).count() != 1) {
    return false;
  }
  announce_acquire(&word);
  return true;
}

void mark_word(id object, Mark mark) {
  const auto marked = [mark](CountWord old) { return old.with(mark); };
  CountWord& word = count_word(object);
  if (atomic_word::load_relaxed(word).has(mark)) return;
  // A pinned word needs no mark, as it never dies. A dying one belongs to the deallocating thread.
  const CountWord old = update(object, isa_of(object), marked);
  if (old.is_dying()) atomic_word::store_relaxed(word, marked(old));
}

RetainAttempt attempt_retain(const void* counted) {
  CountWord& word = count_word(counted);
  for (;;) {
    const auto [old, must_revoke] = attempt_update(word, [](CountWord w) { return w.retained(); });
    if (!must_revoke) return {!old.is_dying(), 0};
    if (is_in_use(must_revoke)) return {false, must_revoke};
    atomic_word::compare_and_swap(word, old, old.given_to(present_heir_of(must_revoke)));
  }
}

id retain_slow(id object) {
  if (!has_count_word(object, "retain")) return object;
  if (!(traits_of(isa_of(object)) & class_flag::counted)) return send<id, name_retain>(object);
  if (is_foundation_zombie<name_retain>(object)) send<id, name_retain>(object);
  retain_word(counted_address(object), isa_of(object));
  return object;
}

void release_slow(id object) {
  if (!has_count_word(object, "release")) return;
  if (traits_of(isa_of(object)) & class_flag::counted) {
    release_and_deallocate(object);
  } else {
    send<void, name_release>(object);
  }
  // A drain may be about to take the entries that -dealloc has left.
  if (options.watch_pools) settle_autorelease();
}

void release_counted(id object, CountWord seen) {
  CountWord& word = count_word(object);
  if (is_only_reference(object, seen)) [[likely]] {
    atomic_word::store_relaxed(word, seen.dying());
    return deallocate(object);
  }
  if (!seen.is_shared()) return release_biased(object, seen);
  // Release, paired with the acquire in finish_shared_release().
  const CountWord old = atomic_word::add_release(word, -CountWord::one);
  if (old.minus_one().is_dying()) [[unlikely]]
    finish_shared_release(object, old);
}

}  // namespace baton

using namespace baton;

id objc_retain(id object) { return retain(object); }

void objc_release(id object) { release(object); }

id objc_storeStrong(id* location, id value) {
  if (!location) [[unlikely]]
    return nullptr;
  id old = *location;
  if (is_in_memory(value) && !retain_as_owner(value)) [[unlikely]]
    return store_strong_slow(location, value);
  *location = value;
  if (is_in_memory(old) && !release_as_owner(old)) return release_and_return(old, value);
  return value;
}

id objc_retain_fast_np(id object) {
  if (!has_count_word(object, "retain")) return object;
  const void* counted = counted_address(object);
  CountWord& word = count_word(counted);
  // Never a blind addition: a weak load may be calling a -retain override without a reference.
  if (!owner_retain(word, atomic_word::load_relaxed(word)) &&
      !retain_word(counted, isa_of(object))) {
    this_thread.retained_too_late = object;
  }
  return object;
}

BOOL objc_release_fast_no_destroy_np(id object) {
  if (!has_count_word(object, "release")) return NO;
  CountWord& word = count_word(counted_address(object));
  return !owner_release(word, atomic_word::load_relaxed(word)) && release_without_message(object);
}

void objc_release_fast_np(id object) {
  if (objc_release_fast_no_destroy_np(object)) deallocate(object);
}

size_t object_getRetainCount_np(id object) {
  if (!object) return 0;
  if (!has_count_word(object, "retainCount")) return SIZE_MAX;
  // Acquire, paired with the release of each decrement: a count of one means exclusive access.
  return atomic_word::load_acquire(count_word(counted_address(object))).count();
}
