#include "lifetime/withdrawal.h"

#include <utility>

#include "classes/objects.h"
#include "support/containers.h"

namespace baton {

// For each object that counts for itself and has been seen in the pool, how many entries lay below
// it at the least. The addresses are inverted, so that no report of leaks takes them for
// references.
struct PoolIndex : Map<const void*, std::size_t> {};

namespace {

const void* key_for(id object) {
  return reinterpret_cast<const void*>(~reinterpret_cast<std::uintptr_t>(object));
}

bool counts_for_itself_now(id object) { return !isa_of(object)->has(class_flag::counted); }

// Searching the whole pool would make each death slow, so each entry is looked at once.
std::size_t count_suspects_by_index(id object, std::size_t count) {
  ThreadHeap& heap = *this_thread.heap;
  if (!heap.pool_index || heap.pool_index->size() > 2 * count) {
    destroy(std::exchange(heap.pool_index, create<PoolIndex>()));
    heap.indexed_objects = 0;
  }
  PoolIndex& index = *heap.pool_index;
  std::size_t below = count;
  const auto add = [&](const id* entry) {
    --below;
    if (!*entry || !counts_for_itself_now(*entry)) return;
    std::size_t& least = index.try_emplace(key_for(*entry), below).first.value();
    least = std::min(least, below);
  };
  for_each_pool_entry(add, count - std::min(std::exchange(heap.indexed_objects, count), count));
  const auto found = index.find(key_for(object));
  if (found == index.end()) return 0;
  const std::size_t suspects = count - std::min(found->second, count);
  index.erase(found);
  return suspects;
}

// How many of the newest entries may be the object's.
std::size_t count_suspects(id object, CountWord word) {
  const ThreadHeap& heap = *this_thread.heap;
  const bool counts_for_itself = counts_for_itself_now(object);
  if (counts_for_itself ? !heap.has_pooled_self_counting : word.count() == 1) return 0;
  const std::size_t count = pooled_object_count();
  if (heap.release.object == object) return count - std::min(heap.release.pooled_objects, count);
  constexpr std::size_t quick_search = 32;
  return !counts_for_itself || count <= quick_search ? count
                                                     : count_suspects_by_index(object, count);
}

}  // namespace

void withdraw_from_pools(id object, CountWord word) {
  const auto withdraw = [object](id* entry) {
    if (*entry == object) *entry = nullptr;
  };
  for_each_pool_entry(withdraw, count_suspects(object, word));
}

void forget_pooled_self_counting() {
  ThreadHeap& heap = *this_thread.heap;
  heap.has_pooled_self_counting = false;
  destroy(std::exchange(heap.pool_index, nullptr));
}

}  // namespace baton
