// Disposing of instances: ivars first, then what the side tables hold, then the memory.
#include "classes/methods.h"
#include "lifetime/block_cache.h"
#include "lifetime/placed_objects.h"
#include "lifetime/traits.h"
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
  clear_weak_references(object, atomic_word::load_relaxed(word));
  atomic_word::store_relaxed(word, atomic_word::load_relaxed(word).dying());
  destroy_ivars(object, plan_of(isa_of(object)));
  destroy_side_entries(object, word);
  if (isa_of(object)->has(class_flag::hidden)) remove_hidden_class(object);
}

[[gnu::noinline]] void dispose_with_care(id object) {
  if (options.watch_lifetimes) watch_use(object, "dealloc");

  if (isa_of(object)->has(class_flag::immortal | class_flag::heap_block) &&
      !isa_of(object)->has(class_flag::instantiated)) {
    fatal("object_dispose: %p, of class %s, was not made by class_createInstance",
          static_cast<void*>(object), object_getClassName(object));
  }
  const void* counted = counted_address(object);
  destruct(object, count_word(counted));
  if (options.watch_lifetimes && counted == object && watch_death(object)) return;
  if (counted == object)
    return give_back_block(&count_word(object), count_word(object).size_class());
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
    give_back_block(&word, word.size_class());
  }
  return nullptr;
}

}  // namespace
}  // namespace baton

using namespace baton;

id object_dispose(id object) {
  if (!is_in_memory(object)) [[unlikely]]
    return nullptr;
  if (isa_of(object)->has(class_flag::fast_disposed)) {
    const CountWord word = atomic_word::load_relaxed(count_word(object));
    if (word.is_exactly_dying() && !may_have_entry(object, word, CountWord::Mark::associated) &&
        cache_block(&count_word(object), word.size_class())) [[likely]] {
      return nullptr;
    }
  }
  [[clang::musttail]] return dispose_by_plan(object);
}

void* objc_destructInstance(id object) {
  if (!is_in_memory(object) || isa_of(object)->has(class_flag::immortal)) return object;
  destruct(object, count_word(counted_address(object)));
  remove_placed_object(object);
  return object;
}
