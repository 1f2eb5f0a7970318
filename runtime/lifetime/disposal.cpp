// Disposing of instances: ivars first, then what the side tables hold, then the memory.
#include "classes/methods.h"
#include "lifetime/cell_cache.h"
#include "lifetime/placed_objects.h"
#include "lifetime/traits.h"
#include "lifetime/uncounted.h"
#include "lifetime/weak_table.h"
#include "support/report.h"
#include "support/seams.h"
#include "support/watch.h"

namespace baton {
namespace {

[[gnu::always_inline]] inline void destroy_ivars(id object, const InstancePlan& plan) {
  for (Method destructor : plan.destructors()) call_method(destructor, object);
}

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
  atomic_word::store_relaxed(word, atomic_word::load_relaxed(word).dying());
  clear_weak_references(object, atomic_word::load_relaxed(word));
  destroy_ivars(object, plan_of(isa_of(object)));
  destroy_side_entries(object, word);
  if (isa_of(object)->has(class_flag::hidden)) remove_hidden_class(object);
}

[[gnu::noinline]] void dispose_with_care(id object) {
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
[[gnu::noinline]] id dispose_by_plan(id object) {
  const InstancePlan& plan = plan_of(isa_of(object));
  CountWord& word = count_word(object);
  if (plan.needs_care || !atomic_word::load_relaxed(word).is_exactly_dying()) [[unlikely]] {
    dispose_with_care(object);
  } else {
    destroy_ivars(object, plan);
    destroy_side_entries(object, word);
    free_object(object, &word);
  }
  return nullptr;
}

}  // namespace

id finish_disposal(id object) {
  destroy_side_entries(object, count_word(object));
  free_object(object, &count_word(object));
  return nullptr;
}

}  // namespace baton

using namespace baton;

id object_dispose(id object) {
  if (!is_in_memory(object)) [[unlikely]]
    return nullptr;
  if (isa_of(object)->has(class_flag::fast_disposed)) {
    const CountWord word = atomic_word::load_relaxed(count_word(object));
    if (word.is_exactly_dying() && !word.has_any_mark() && !is_in_filter(object) &&
        cache_cell(&count_word(object), word.size_class())) [[likely]] {
      return nullptr;
    }
  }
  BATON_MUST_TAIL return dispose_by_plan(object);
}

void* objc_destructInstance(id object) {
  if (!is_in_memory(object) || is_uncounted(object)) return object;
  destruct(object, count_word(counted_address(object)));
  remove_placed_object(object);
  return object;
}
