// Disposing of instances: ivars first, then what the side tables hold, then the memory.
#include "lifetime/cell_cache.h"
#include "lifetime/placed_objects.h"
#include "lifetime/traits.h"
#include "lifetime/uncounted.h"
#include "lifetime/weak_table.h"
#include "lifetime/withdrawal.h"
#include "support/report.h"
#include "support/seams.h"
#include "support/watch.h"

namespace baton {
namespace {

// What the destructors attached to the object goes too.
[[gnu::always_inline]] inline void destroy_side_entries(id object, const CountWord& word) {
  if (!may_have_entry(object, word, CountWord::Mark::associated)) [[likely]]
    return;
  remove_associations(object);
  clear_weak_references(object);
}

// Also for an object that had no last release, or that counts for itself.
void destruct(id object, CountWord& word) {
  if (word.is_freed()) {
    fatal("%p, of class %s, is disposed of twice", static_cast<void*>(object),
          object_getClassName(object));
  }
  const CountWord last = atomic_word::load_relaxed(word);
  atomic_word::store_relaxed(word, last.dying());
  clear_weak_references(object, atomic_word::load_relaxed(word));
  fast::destroy_ivars(object, plan_of(isa_of(object)));
  destroy_side_entries(object, word);
  if (!last.is_dying()) withdraw_from_pools(object, last);
  if (isa_of(object)->has(class_flag::hidden)) remove_hidden_class(object);
}

void dispose_with_care(id object) {
  if (options.watch_lifetimes) watch_use(object, "dealloc");

  if (is_permanent(object) || isa_of(object)->has(class_flag::heap_block)) {
    fatal("object_dispose: %p, of class %s, was not made by class_createInstance",
          static_cast<void*>(object), object_getClassName(object));
  }
  const void* counted = counted_address(object);
  destruct(object, count_word(counted));
  if (options.watch_lifetimes && counted == object && watch_death(object)) return;
  if (counted == object) return free_object(object, &count_word(object));
  // As on Apple's runtime, a placed object that is disposed of came from malloc.
  remove_placed_object(object);
  std::free(object);
}

// Returns nil, so that object_dispose() can end in it.
[[gnu::noinline]] id dispose_otherwise(id object) {
  if (is_in_memory(object)) dispose_with_care(object);
  return opaque(id{});
}

}  // namespace

id finish_disposal(id object) {
  destroy_side_entries(object, count_word(object));
  free_object(object, &count_word(object));
  return nullptr;
}

}  // namespace baton

using namespace baton;

id object_dispose(id object) { return fast::dispose<dispose_otherwise>(object); }

void* objc_destructInstance(id object) {
  if (!is_in_memory(object) || is_uncounted(object)) return object;
  destruct(object, count_word(counted_address(object)));
  remove_placed_object(object);
  return object;
}
