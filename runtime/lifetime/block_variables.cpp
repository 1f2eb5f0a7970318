#include "lifetime/block_variables.h"

#include <cstring>

#include "lifetime/counting.h"
#include "lifetime/heap_copy.h"
#include "support/locks.h"
#include "support/report.h"
#include "support/watch.h"

namespace baton {
namespace {

// Null while the variable is still on the stack.
BlockVariable* heap_variable(BlockVariable* variable) {
  // Acquire, paired with the release in move_to_heap().
  BlockVariable* current = atomic_word::load_acquire(variable->forwarding);
  return current->flags & block_flag::on_heap ? current : nullptr;
}

void destroy_variable(BlockVariable* variable) {
  if (variable->flags & block_flag::has_helpers) variable->dispose(variable);
  if (options.track_objects) watch_variable_death(variable);
  free_copy(variable);
}

BlockVariable* copy_variable(BlockVariable* variable) {
  auto* copy = static_cast<BlockVariable*>(allocate_copy(variable, variable->size, birth_tag()));
  if (!copy) {
    fatal("out of memory: cannot copy the __block variable at %p", static_cast<void*>(variable));
  }
  // Not the first word, at which other threads may be trying their luck.
  std::memcpy(&copy->forwarding, &variable->forwarding, variable->size - sizeof copy->mover);
  copy->mover = nullptr;
  copy->forwarding = copy;
  copy->flags |= block_flag::on_heap;
  if (variable->flags & block_flag::has_helpers) {
    fill_copy(copy, [&] { variable->copy(copy, variable); });
  }
  if (options.track_objects) watch_variable_birth(copy, copy->size);
  return copy;
}

// Null if the variable has moved by now. A helper may empty the original, so only one thread may
// run it.
BlockVariable* move_to_heap(BlockVariable* variable) {
  if (heap_variable(variable)) return nullptr;
  BlockVariable* copy = copy_variable(variable);
  // A C++ constructor may itself have copied a block that uses the variable.
  if (heap_variable(variable)) {
    destroy_variable(copy);
    return nullptr;
  }
  // One reference for the block and one for the variable's scope.
  count_word(copy) = count_word(copy).plus_one();
  announce_release(variable);
  // Release, paired with the acquire in heap_variable().
  atomic_word::store_release(variable->forwarding, copy);
  return copy;
}

// Null if another thread is moving the variable, or has moved it.
BlockVariable* try_move_to_heap(BlockVariable* variable) {
  void* const mover = atomic_word::load_relaxed(variable->mover);
  if (mover == &this_thread) return move_to_heap(variable);
  // Clang starts the word as 0, or as 1 for a weak variable.
  if (reinterpret_cast<std::uintptr_t>(mover) > 1 ||
      !atomic_word::compare_and_swap(variable->mover, mover, &this_thread)) {
    return nullptr;
  }
  // Release, paired with the compare-and-swap above: if a helper throws, another thread may try.
  const ScopeExit finisher([=] { atomic_word::store_release(variable->mover, mover); });
  return move_to_heap(variable);
}

}  // namespace

BlockVariable* retain_variable(BlockVariable* variable) {
  BATON_ASSERT_NO_LOCK_HELD();
  for (unsigned attempt = 0;; ++attempt) {
    if (BlockVariable* moved = heap_variable(variable)) {
      announce_acquire(variable);
      retain_word(moved, nullptr);
      return moved;
    }
    if (BlockVariable* copy = try_move_to_heap(variable)) return copy;
    back_off(attempt);
  }
}

void release_variable(BlockVariable* variable) {
  BATON_ASSERT_NO_LOCK_HELD();
  BlockVariable* moved = heap_variable(variable);
  if (moved && release_word(moved, nullptr)) destroy_variable(moved);
}

}  // namespace baton
