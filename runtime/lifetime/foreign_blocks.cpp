#include "lifetime/foreign_blocks.h"

#include <objc/blocks_runtime.h>
#include <objc/objc-arc.h>

#include "classes/class_state.h"
#include "lifetime/blocks.h"
#include "lifetime/weak_table.h"
#include "support/locks.h"
#include "support/seams.h"

namespace baton {
namespace {

std::uint32_t& flags_of(id block) { return reinterpret_cast<Block*>(block)->flags; }

bool is_dying(std::uint32_t flags) {
  return (flags & foreign_count_field) == 0 || (flags & (foreign_blocks.one_reference - 1)) != 0;
}

template <typename Function>
bool find(Function*& function, const char* name) {
  return (function = reinterpret_cast<Function*>(os::find_interposable(name)));
}

// The count that a new copy has in its flags, which is 0 in ours. A tool that interposes these
// functions and passes the calls on is no second runtime.
std::uint32_t count_in_new_copy(const ForeignBlocks& functions) {
  static constexpr BlockDescriptor descriptor{0, sizeof(Block)};
  const Block sample{&_NSConcreteStackBlock, 0, 0, nullptr, &descriptor};
  const auto* copy = static_cast<const Block*>(functions.copy(&sample));
  if (!copy) return 0;
  const std::uint32_t count = copy->flags & foreign_count_field;
  functions.release(copy);
  return count;
}

// Without ARC, blocks ask their runtime to retain the objects that they capture.
void teach_object_counting() {
  struct Callbacks {
    std::size_t size;
    id (*retain)(id);
    void (*release)(id);
    void (*destruct)(id);
  };
  static constexpr Callbacks callbacks{sizeof(Callbacks), objc_retain, objc_release, [](id) {}};
  void (*use_callbacks)(const Callbacks*) = nullptr;
  if (find(use_callbacks, "_Block_use_RR2")) use_callbacks(&callbacks);
}

// Not every such runtime tells of a block's death, but each runs its dispose helper.
struct WatchedDescriptor {
  BlockDescriptor descriptor;
  BlockHelpers helpers;
  const char* signature;
  const BlockHelpers* own_helpers;
};

void dispose_watched_block(Block* block) {
  auto* watched =
      reinterpret_cast<WatchedDescriptor*>(const_cast<BlockDescriptor*>(block->descriptor));
  id object = reinterpret_cast<id>(block);
  clear_weak_references(object);
  if (watched->own_helpers) watched->own_helpers->dispose(block);
  remove_associations(object);
  destroy(watched);
}

}  // namespace

constinit ForeignBlocks foreign_blocks{};

void find_foreign_blocks_runtime() {
  BATON_ASSERT_NO_LOCK_HELD();
  ForeignBlocks found{};
  if (!find(found.copy, "_Block_copy") || found.copy == _Block_copy ||
      !find(found.release, "_Block_release") || !find(found.assign, "_Block_object_assign") ||
      !find(found.dispose, "_Block_object_dispose")) {
    return;
  }
  found.one_reference = count_in_new_copy(found);
  if (found.one_reference == 0) return;
  foreign_blocks = found;
  teach_object_counting();
  const LockGuard guard(locks.classes);
  _NSConcreteMallocBlock.clear(class_flag::heap_block);
  _NSConcreteMallocBlock.set(class_flag::bare_block);
  make_immortal(&_NSConcreteMallocBlock);
}

bool try_retain_foreign_block(id block) {
  const std::uint32_t one = foreign_blocks.one_reference;
  // Relaxed, as for any retain.
  std::uint32_t flags = __atomic_load_n(&flags_of(block), __ATOMIC_RELAXED);
  while (!is_dying(flags)) {
    if ((flags & foreign_count_field) + one > foreign_count_field ||
        __atomic_compare_exchange_n(&flags_of(block), &flags, flags + one, true, __ATOMIC_RELAXED,
                                    __ATOMIC_RELAXED)) {
      return true;
    }
  }
  return false;
}

bool is_foreign_block_dying(id block) {
  return is_dying(__atomic_load_n(&flags_of(block), __ATOMIC_RELAXED));
}

void watch_foreign_block(id object) {
  BATON_ASSERT_NO_LOCK_HELD();
  auto* block = reinterpret_cast<Block*>(object);
  const LockGuard guard(locks.classes);
  const BlockHelpers* helpers = block->helpers();
  if (is_foreign_block_dying(object) || (helpers && helpers->dispose == dispose_watched_block))
    return;
  const BlockHelpers watching{nullptr, dispose_watched_block};
  auto* watched =
      create<WatchedDescriptor>(*block->descriptor, watching, block->signature(), helpers);
  atomic_word::store_relaxed(block->descriptor, &watched->descriptor);
  // Release, paired with the other runtime's atomic update at the last release.
  __atomic_fetch_or(&block->flags, block_flag::has_helpers, __ATOMIC_RELEASE);
}

}  // namespace baton
