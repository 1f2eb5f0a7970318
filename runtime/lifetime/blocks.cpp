// Copying blocks and __block variables to the heap. Both get a count word, as objects do:
//
//   | padding | distance to the start of the malloc block | count word | the copy |
#include "lifetime/blocks.h"

#include <objc/blocks_private.h>
#include <objc/blocks_runtime.h>
#include <objc/objc-arc.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "abi/block.h"
#include "lifetime/block_cache.h"
#include "lifetime/counting.h"
#include "lifetime/weak_table.h"
#include "support/report.h"
#include "support/scope_exit.h"
#include "support/seams.h"
#include "support/watch.h"

constinit objc_class _NSConcreteStackBlock{};
constinit objc_class _NSConcreteGlobalBlock{};
constinit objc_class _NSConcreteMallocBlock{};
constinit objc_class _NSConcreteAutoBlock{};
constinit objc_class _NSConcreteFinalizingBlock{};

namespace baton {
namespace {

std::size_t& distance_to_start(void* copy) { return static_cast<std::size_t*>(copy)[-2]; }

// The ABI does not record the captures' alignment, but the original has it, and a capture that
// needs n bytes of it lies at least n bytes in and is n bytes long.
std::size_t alignment_for_copy(const void* original, std::size_t size) {
  constexpr std::size_t greatest = 64;
  const auto address = reinterpret_cast<std::uintptr_t>(original);
  return std::clamp(std::min<std::size_t>(address & -address, std::bit_floor(size / 2)),
                    os::default_block_alignment, greatest);
}

// A copy with a count of one, or null if memory has run out.
void* copy_to_heap(const void* original, std::size_t size, Tag owner) {
  const std::size_t alignment = alignment_for_copy(original, size);
  const std::size_t payload = alignment - sizeof(CountWord) + size;
  const bool cached = payload <= largest_cached_payload && !options.no_allocation_cache;
  const std::size_t size_class = cached ? size_class_for(payload) : 0;
  void* memory = cached ? take_block(size_class)
                        : os::allocate_block(alignment + size, os::default_block_alignment);
  if (!memory) return nullptr;
  const std::size_t distance =
      alignment - (reinterpret_cast<std::uintptr_t>(memory) & (alignment - 1));
  void* copy = std::memcpy(static_cast<char*>(memory) + distance, original, size);
  distance_to_start(copy) = distance;
  count_word(copy) = CountWord::fresh(owner, size_class);
  return copy;
}

[[gnu::always_inline]] inline void free_copy(void* copy) {
  const std::size_t size_class = std::exchange(count_word(copy), CountWord::freed()).size_class();
  give_back_block(static_cast<char*>(copy) - distance_to_start(copy), size_class);
}

// Runs a copy helper, and frees the copy if a C++ constructor throws from it.
template <typename Fill>
[[gnu::always_inline]] inline void fill_copy(void* copy, Fill fill) {
  const ScopeExit undo([&copy] {
    if (copy) free_copy(copy);
  });
  fill();
  copy = nullptr;
}

id as_object(const void* block) { return static_cast<id>(const_cast<void*>(block)); }

bool is_heap_block(const void* block) {
  return block && (static_cast<const Block*>(block)->flags & block_flag::on_heap);
}

// The usual case: too small for an over-aligned capture, with a tag and a cached block at hand.
// Word by word, because a wider load would wait for the stores that have just built the original.
[[gnu::always_inline]] inline Block* copy_small_block(const Block* original) {
  constexpr std::size_t distance = os::default_block_alignment;
  const std::size_t size = original->descriptor->size;
  const Tag tag = this_thread.owner.tag.load(std::memory_order_relaxed);
  if (size >= 4 * distance || tag == no_tag) return nullptr;
  const std::size_t size_class = size_class_for(distance - sizeof(CountWord) + size);
  auto* memory = static_cast<char*>(take_cached_block(size_class));
  if (!memory) return nullptr;
  auto* copy =
      new (memory + distance) Block{&_NSConcreteMallocBlock, original->flags | block_flag::on_heap,
                                    0, original->invoke, original->descriptor};
  for (std::size_t offset = sizeof(Block); offset < size; offset += sizeof(void*)) {
    // The last word may overlap the one before it.
    const std::size_t at = std::min(offset, size - sizeof(void*));
    std::memcpy(memory + distance + at, reinterpret_cast<const char*>(original) + at,
                sizeof(void*));
    keep_loop();
  }
  distance_to_start(copy) = distance;
  count_word(copy) =
      CountWord::fresh(_NSConcreteMallocBlock.has(class_flag::born_shared) ? 0 : tag, size_class);
  return copy;
}

[[gnu::always_inline]] inline void copy_captures(Block* copy, const Block* original) {
  if (const BlockHelpers* helpers = original->helpers()) {
    fill_copy(copy, [&] { helpers->copy(copy, original); });
  }
}

[[gnu::noinline]] Block* copy_any_block(const Block* original) {
  // A program in C, linked statically, may get here before the block classes are set up.
  if (!_NSConcreteMallocBlock.has(class_flag::heap_block)) [[unlikely]]
    start_runtime();
  const Tag owner = _NSConcreteMallocBlock.has(class_flag::born_shared) ? 0 : birth_tag();
  auto* copy = static_cast<Block*>(copy_to_heap(original, original->descriptor->size, owner));
  if (!copy) return nullptr;
  copy->isa = &_NSConcreteMallocBlock;
  copy->flags |= block_flag::on_heap;
  copy_captures(copy, original);
  if (options.watch_lifetimes) watch_birth(as_object(copy));
  return copy;
}

[[gnu::noinline]] Block* copy_stack_block(const Block* original) {
  Block* copy = copy_small_block(original);
  if (!copy) [[unlikely]]
    return copy_any_block(original);
  copy_captures(copy, original);
  return copy;
}

BlockVariable* retain_variable(BlockVariable* variable) {
  if (variable->forwarding->flags & block_flag::on_heap) {
    retain_word(variable->forwarding, nullptr);
    return variable->forwarding;
  }
  auto* copy = static_cast<BlockVariable*>(copy_to_heap(variable, variable->size, birth_tag()));
  if (!copy)
    fatal("out of memory: cannot copy the __block variable at %p", static_cast<void*>(variable));
  copy->forwarding = copy;
  copy->flags |= block_flag::on_heap;
  if (variable->flags & block_flag::has_helpers) {
    fill_copy(copy, [&] { variable->copy(copy, variable); });
  }
  // One reference for the block and one for the variable's scope.
  count_word(copy) = count_word(copy).plus_one();
  return variable->forwarding = copy;
}

void release_variable(BlockVariable* variable) {
  variable = variable->forwarding;
  if (!(variable->flags & block_flag::on_heap) || !release_word(variable, nullptr, variable))
    return;
  if (variable->flags & block_flag::has_helpers) variable->dispose(variable);
  free_copy(variable);
}

[[gnu::always_inline]] inline void destruct_block(id object) {
  auto* block = reinterpret_cast<Block*>(object);
  if (const BlockHelpers* helpers = block->helpers()) helpers->dispose(block);
  if (may_have_entry(block, count_word(block), CountWord::Mark::associated)) [[unlikely]] {
    remove_associations(object);
  }
  if (block->isa != &_NSConcreteMallocBlock) [[unlikely]]
    remove_hidden_class(object);
}

}  // namespace

void destroy_block(id block, SEL) {
  destruct_block(block);
  free_copy(block);
}

void destroy_watched_block(id block, SEL) {
  destruct_block(block);
  if (!watch_death(block)) free_copy(block);
}

}  // namespace baton

using namespace baton;

void* _Block_copy(const void* block) {
  if (is_heap_block(block)) return retain(as_object(block));
  const auto* original = static_cast<const Block*>(block);
  if (!block || (original->flags & block_flag::is_global)) return const_cast<void*>(block);
  return copy_stack_block(original);
}

void _Block_release(const void* block) {
  if (is_heap_block(block)) release(as_object(block));
}

id objc_retainBlock(id block) { return static_cast<id>(_Block_copy(block)); }

bool _Block_tryRetain(const void* block) {
  return is_heap_block(block) ? retain_word(block, &_NSConcreteMallocBlock) : block != nullptr;
}

bool _Block_isDeallocating(const void* block) {
  return is_heap_block(block) && atomic_word::load_relaxed(count_word(block)).is_dying();
}

const char* block_getType_np(const void* block) {
  return block ? static_cast<const Block*>(block)->signature() : nullptr;
}

const char* _Block_signature(void* block) { return block_getType_np(block); }

bool _Block_has_signature(void* block) { return block_getType_np(block) != nullptr; }

extern "C" OBJC_PUBLIC void _Block_object_assign(void* destination, const void* source, int kind) {
  if (!destination) return;
  void*& field = *static_cast<void**>(destination);
  field = const_cast<void*>(source);
  // Without ARC, a __block variable does not own what it holds.
  if (!source || (kind & capture_kind::from_variable_helper)) return;
  if (kind & capture_kind::by_reference) {
    field = retain_variable(static_cast<BlockVariable*>(field));
  } else if (kind == capture_kind::object) {
    retain(as_object(source));
  } else if (kind == capture_kind::block) {
    field = _Block_copy(source);
    if (!field) fatal("out of memory: cannot copy the captured block %p", source);
  }
}

extern "C" OBJC_PUBLIC void _Block_object_dispose(const void* captured, int kind) {
  if (!captured || (kind & capture_kind::from_variable_helper)) return;
  if (kind & capture_kind::by_reference) {
    release_variable(static_cast<BlockVariable*>(const_cast<void*>(captured)));
  } else if (kind == capture_kind::object) {
    release(as_object(captured));
  } else if (kind == capture_kind::block) {
    _Block_release(captured);
  }
}
