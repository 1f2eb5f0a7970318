#include "lifetime/placed_objects.h"

#include "abi/count_word.h"
#include "classes/class_state.h"
#include "support/locks.h"

namespace baton {
namespace {

// Locks: classes.
constinit Lazy<Map<id, CountWord*>> words;
// Spares object_setClass() the lock. Relaxed: an object is constructed before it is used.
constinit std::atomic<bool> any_placed{false};

void mark_class(Class cls) {
  BATON_ASSERT_HELD(locks.classes);
  if (cls->has(class_flag::placed)) return;
  cls->set(class_flag::placed);
  refresh_traits(cls);
}

}  // namespace

void add_placed_object(id object, Class cls) {
  BATON_ASSERT_NO_LOCK_HELD();
  const LockGuard guard(locks.classes);
  any_placed.store(true, std::memory_order_relaxed);
  mark_class(cls);
  destroy(std::exchange((*words)[object], create<CountWord>(CountWord::fresh(0, 0))));
}

bool remove_placed_object(id object) {
  BATON_ASSERT_NO_LOCK_HELD();
  const LockGuard guard(locks.classes);
  destroy(find_or_zero(*words, object));
  return words->erase(object) != 0;
}

void move_placed_object(id object, Class new_class) {
  if (!any_placed.load(std::memory_order_relaxed)) return;
  const LockGuard guard(locks.classes);
  if (words->contains(object)) mark_class(new_class);
}

const void* find_counted_stand_in(id object) {
  const LockGuard guard(locks.classes);
  const CountWord* word = find_or_zero(*words, object);
  return word ? static_cast<const void*>(word + 1) : object;
}

}  // namespace baton
