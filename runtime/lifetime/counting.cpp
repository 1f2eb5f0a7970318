#include "lifetime/counting.h"

#include <objc/objc-arc.h>

#include "classes/class_state.h"
#include "dispatch/class_caches.h"
#include "dispatch/forwarding.h"
#include "dispatch/lookup.h"
#include "fast/returns.h"
#include "lifetime/blocks.h"
#include "lifetime/placed_objects.h"
#include "lifetime/pool.h"
#include "lifetime/side_tables.h"
#include "lifetime/spared.h"
#include "lifetime/uncounted.h"
#include "lifetime/weak_table.h"
#include "support/locks.h"
#include "support/report.h"
#include "support/scope_exit.h"
#include "support/watch.h"

namespace baton {
namespace {

using Mark = CountWord::Mark;

// What a word that is biased to another tag than this thread's is to become.
CountWord taken_over(const void* counted, CountWord old, Class cls) {
  const std::optional<Tag> heir = revoke(old.tag(), cls);
  if (!heir) note_spared(counted);
  return heir && !may_be_spared(counted) ? old.given_to(*heir) : old.pinned();
}

// Applies `change` if the word is live, and returns the old word. The owner may use this too: its
// own sequences cannot overlap it.
template <typename Change>
CountWord update(const void* counted, Class cls, Change change) {
  CountWord& word = count_word(counted);
  for (;;) {
    // Acquire, paired with the releases of earlier updates: this one may be the last release.
    const CountWord old = atomic_word::load_acquire(word);
    if (old.is_freed()) {
      fatal("%p, of class %s, is used after it was freed", counted, cls ? cls->name : "unknown");
    }
    if (!old.is_live()) return old;
    const bool changes_hands = old.is_biased() && !still_owns(old);
    const CountWord base = changes_hands ? taken_over(counted, old, cls) : old;
    if (!base.is_live()) {
      atomic_word::compare_and_swap(word, old, base);
    } else if (atomic_word::compare_and_swap(word, old, change(base))) {
      return old;
    }
  }
}

// Sends -dealloc, or does its work for a class that has none.
[[gnu::noinline]] void deallocate_slow(id object) {
  Class cls = isa_of(object);
  SEL selector = &known_selector<name_dealloc>;
  const bool is_block = cls->has(class_flag::heap_block);
  const auto destroy = options.watch_lifetimes ? destroy_watched_block : destroy_block;
  IMP imp = is_block ? reinterpret_cast<IMP>(destroy) : lookup_method(cls, selector);
  if (!imp) return static_cast<void>(object_dispose(object));
  if (forwards_at_lookup(imp)) return send<void>(object, selector);
  if (is_block || cached_code(cls, selector->key)) {
    if (const LockGuard guard{locks.classes, LockGuard::IfAvailable{}}) {
      // Release, paired with the acquire in deallocate(): +initialize came before.
      cls->dealloc.store(is_block ? imp : cached_code(cls, selector->key),
                         std::memory_order_release);
    }
  }
  reinterpret_cast<void (*)(id, SEL)>(imp)(object, selector);
}

[[gnu::always_inline]] inline void deallocate(id object) {
  BATON_ASSERT_NO_LOCK_HELD();
  // Acquire, paired with the release in deallocate_slow().
  IMP imp = isa_of(object)->dealloc.load(std::memory_order_acquire);
  if (!imp) [[unlikely]]
    return deallocate_slow(object);
  reinterpret_cast<void (*)(id, SEL)>(imp)(object, &known_selector<name_dealloc>);
}

// A class that counts for itself may get its objects from object_setClass() or from an allocator of
// its own. It then shows that they have count words only by using one.
bool is_known_to_have_words(Class cls) {
  using namespace class_flag;
  return cls->has(counted | instantiated | placed) ||
         (cls->state && cls->state->has_had_last_release.load(std::memory_order_relaxed));
}

// The whole of a release but -dealloc. True if it was the last.
bool release_without_message(id object) {
  const void* counted = counted_address(object);
  if (options.watch_lifetimes) watch_count(object, CountEvent::release);
  if (!release_word(counted, isa_of(object))) return false;
  if (options.watch_lifetimes) watch_final_release(object);
  // Relaxed: any other thread that meets the dying object gets it from this one.
  if (Class cls = isa_of(object); !is_known_to_have_words(cls) && cls->state) [[unlikely]]
    cls->state->has_had_last_release.store(true, std::memory_order_relaxed);
  clear_weak_references(object, atomic_word::load_relaxed(count_word(counted)));
  return true;
}

// A ready class that has neither +retain nor +release.
bool is_inert_class(id object) {
  constexpr std::uintptr_t inert = class_flag::immortal | class_flag::counted | class_flag::ready;
  Class isa = isa_of(object);
  // Acquire, paired with the release in mark_ready().
  return (isa->flags.load(std::memory_order_acquire) & inert) == inert && isa->is_meta();
}

// False for an object without a count word. `use` names the operation, for the debugging modes.
bool has_count_word(id object, const char* use) {
  if (!is_in_memory(object)) return false;
  if (options.watch_lifetimes) [[unlikely]]
    watch_use(object, use);
  return !is_uncounted(object);
}

// Whether the object has its count word before it, whatever -retain and -release its class has.
bool has_plain_count_word(id object) {
  return is_in_memory(object) && isa_of(object)->has(class_flag::plain_word);
}

// Foundation turns a dead object into a zombie by giving it a class without these methods, and
// reports what is then forwarded.
template <KnownName Name>
bool is_foundation_zombie(id object) {
  Class cls = isa_of(object);
  return !cls->has(class_flag::instantiated | class_flag::heap_block | class_flag::placed) &&
         atomic_word::load_relaxed(count_word(object)).is_dying() && has_forwarding_hook() &&
         !has_method(cls, &known_selector<Name>);
}

[[gnu::noinline]] void release_and_deallocate(id object) {
  if (is_foundation_zombie<name_release>(object)) return send<void, name_release>(object);
  if (release_without_message(object)) deallocate(object);
}

[[gnu::noinline]] id store_strong_slow(id* location, id value) {
  if (!location) return nullptr;
  id old = *location;
  if (old == value) return value;
  *location = value = retain(value);
  release(old);
  return opaque(value);
}

// An override may keep its own count or use the runtime's, and is to be recorded once either way.
id send_watched(id object, CountEvent event, id (*send_message)(id)) {
  if (!options.watch_lifetimes) return send_message(object);
  watch_count(object, event);
  id& current = thread_heap().in_counting_override;
  const ScopeExit restorer([&current, outer = std::exchange(current, object)] { current = outer; });
  return send_message(object);
}

// The runtime cannot see such an object start to die, so it notes what the pool holds beforehand.
id send_release(id object) {
  if (!this_thread.has_heap()) return send<void, name_release>(object), nullptr;
  ReleaseInProgress& current = this_thread.heap->release;
  const ScopeExit restorer([&current, outer = current] { current = outer; });
  current = {object, pooled_object_count()};
  send<void, name_release>(object);
  return nullptr;
}

[[gnu::noinline]] id retain_by_any_means(id object, Code caller) {
  if (!has_count_word(object, "retain")) return retain_uncounted(object, caller);
  if (!isa_of(object)->has(class_flag::counted))
    return send_watched(object, CountEvent::retain, send<id, name_retain>);
  if (is_foundation_zombie<name_retain>(object)) send<id, name_retain>(object);
  if (options.watch_lifetimes) watch_count(object, CountEvent::retain);
  retain_word(counted_address(object), isa_of(object));
  return object;
}

[[gnu::noinline]] void release_by_any_means(id object) {
  if (!has_count_word(object, "release")) return release_uncounted(object);
  if (isa_of(object)->has(class_flag::counted)) {
    release_and_deallocate(object);
  } else {
    send_watched(object, CountEvent::release, send_release);
  }
  // A drain may be about to take the entries that -dealloc has left.
  if (options.watch_pools) settle_autorelease();
}

bool counts_for_itself(id object) {
  using namespace class_flag;
  return (isa_of(object)->flags.load(std::memory_order_relaxed) & (plain_word | counted)) ==
         plain_word;
}

[[gnu::noinline]] id retain_word_of(id object) {
  if (!has_count_word(object, "retain")) return object;
  if (options.watch_lifetimes) watch_count(object, CountEvent::retain);
  // Never a blind addition: a weak load may be calling a -retain override without a reference.
  if (!retain_word(counted_address(object), isa_of(object))) this_thread.retained_too_late = object;
  return opaque(object);
}

[[gnu::noinline]] bool release_word_of(id object) {
  return has_count_word(object, "release") && release_without_message(object);
}

[[gnu::noinline]] void release_word_and_deallocate(id object) {
  if (release_word_of(object)) deallocate(object);
}

[[gnu::noinline]] std::size_t count_of(id object) {
  if (!object) return 0;
  if (!has_count_word(object, "retainCount")) return SIZE_MAX;
  // Acquire, paired with the release of each decrement: a count of one means exclusive access.
  return atomic_word::load_acquire(count_word(counted_address(object))).count();
}

}  // namespace

bool retain_word(const void* counted, Class cls) {
  return !update(counted, cls, [](CountWord old) { return old.retained(); }).is_dying();
}

bool try_retain_word(const void* counted, Class cls) {
  const CountWord& word = count_word(counted);
  // An owner in doubt may be in the middle of the last release.
  if (const CountWord old = atomic_word::load_acquire(word);
      old.is_biased() && !still_owns(old) && !revoke(old.tag(), cls) &&
      atomic_word::load_acquire(word).count() == 1) {
    return false;
  }
  return retain_word(counted, cls);
}

bool release_word(const void* counted, Class cls) {
  CountWord& word = count_word(counted);
  announce_release(&word);
  if (update(counted, cls, [](CountWord old) { return old.released(); }).count() != 1) return false;
  announce_acquire(&word);
  return true;
}

void mark_word(id object, Mark mark) {
  const auto marked = [mark](CountWord old) { return old.with(mark); };
  CountWord& word = count_word(object);
  if (atomic_word::load_relaxed(word).has(mark)) return;
  // While this thread owns the word, nobody else can have added the mark since.
  if (mark == Mark::weak ? word.mark_in<Mark::weak>(fast::host::sequences())
                         : word.mark_in<Mark::associated>(fast::host::sequences())) [[likely]]
    return;
  // A pinned word needs no mark, as it never dies. A dying one belongs to the deallocating thread.
  const CountWord old = update(object, isa_of(object), marked);
  if (old.is_dying()) atomic_word::store_relaxed(word, marked(old));
}

bool has_dying_word(id object) {
  using namespace class_flag;
  if (!is_known_to_have_words(isa_of(object))) return false;
  const CountWord word = atomic_word::load_relaxed(count_word(counted_address(object)));
  // An object that counts for itself may not use its word.
  return isa_of(object)->has(counted) ? word.is_dying() : word.is_exactly_dying();
}

void end_others_ownership(id object) {
  if (!is_in_memory(object) || !isa_of(object)->has(class_flag::ownable)) return;
  if (!has_plain_count_word(object) && is_uncounted(object)) return;
  const void* counted = has_plain_count_word(object) ? object : counted_address(object);
  // Acquire, paired with the release of the update that took the bias away.
  const CountWord word = atomic_word::load_acquire(count_word(counted));
  if (word.is_biased() && !word.is_owned_by(present_tag()))
    update(counted, isa_of(object), [](CountWord old) { return old; });
}

bool is_ownership_in_doubt(id object) {
  if (!fast::host::is_barrier_lost() || !is_in_memory(object)) [[likely]]
    return false;
  return (may_be_spared(object) || isa_of(object)->has(class_flag::disowned)) &&
         is_any_owner_in_doubt();
}

void end_own_ownership(id object) {
  if (!atomic_word::load_relaxed(count_word(object)).is_biased()) return;
  update(object, nullptr, [](CountWord old) { return old.is_biased() ? old.given_to(0) : old; });
}

[[gnu::noinline]] void finish_release(id object) {
  CountWord& word = count_word(object);
  clear_weak_references(object, atomic_word::load_relaxed(word));
  // The store that made the word dying may have undone a weak load's pinning. The clearing is a
  // fence between that store and this test.
  if (is_first_death_in_doubt() && may_be_spared(object)) [[unlikely]]
    return atomic_word::store_relaxed(word, atomic_word::load_relaxed(word).pinned());
  deallocate(object);
}

id retain_slow(id object, Code caller) {
  if (counts_for_itself(object)) return send<id, name_retain>(object);
  return is_inert_class(object) ? object : retain_by_any_means(object, caller);
}

void release_slow(id object) {
  if (isa_of(object)->has(class_flag::fast_counted)) return release_and_deallocate(object);
  if (counts_for_itself(object) && !options.watch_pools)
    return static_cast<void>(send_release(object));
  if (!is_inert_class(object)) release_by_any_means(object);
}

}  // namespace baton

using namespace baton;

id objc_retain(id object) { return retain(object, BATON_RETURN_ADDRESS()); }

void objc_release(id object) { release(object); }

id objc_storeStrong(id* location, id value) {
  return fast::store_strong<store_strong_slow, release_slow>(location, value);
}

id objc_retain_fast_np(id object) {
  return has_plain_count_word(object) && owner_retain(count_word(object)) ? object
                                                                          : retain_word_of(object);
}

BOOL objc_release_fast_no_destroy_np(id object) {
  if (has_plain_count_word(object) && owner_release(count_word(object))) return NO;
  return release_word_of(object);
}

void objc_release_fast_np(id object) {
  if (!has_plain_count_word(object) || !owner_release(count_word(object)))
    release_word_and_deallocate(object);
}

size_t object_getRetainCount_np(id object) {
  if (!has_plain_count_word(object)) return count_of(object);
  // Acquire, as in count_of().
  return atomic_word::load_acquire(count_word(object)).count();
}
