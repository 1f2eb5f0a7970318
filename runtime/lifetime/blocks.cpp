// Copying blocks to the heap, and what their helpers call.
#include "lifetime/blocks.h"

#include <objc/blocks_private.h>
#include <objc/blocks_runtime.h>
#include <objc/objc-arc.h>

#include <algorithm>
#include <cstring>

#include "abi/block.h"
#include "lifetime/block_variables.h"
#include "lifetime/counting.h"
#include "lifetime/foreign_blocks.h"
#include "lifetime/heap_copy.h"
#include "lifetime/weak_table.h"
#include "support/report.h"
#include "support/seams.h"
#include "support/watch.h"

constinit objc_class _NSConcreteStackBlock{};
constinit objc_class _NSConcreteGlobalBlock{};
constinit objc_class _NSConcreteMallocBlock{};
constinit objc_class _NSConcreteAutoBlock{};
constinit objc_class _NSConcreteFinalizingBlock{};

namespace baton {
namespace {

id as_object(const void* block) { return static_cast<id>(const_cast<void*>(block)); }

bool is_heap_block(const void* block) {
  if (!block) return false;
  using namespace block_flag;
  const std::uint32_t marks = static_cast<const Block*>(block)->flags & (counted_copy | on_heap);
  return marks == counted_copy || ((marks & on_heap) && foreign_blocks.copy);
}

// Another runtime's copy may be the original.
std::uint32_t flags_for_copy(const Block* original) {
  return (original->flags & ~(block_flag::on_heap | foreign_count_field)) |
         block_flag::counted_copy;
}

// The usual case: a small block, with a tag and cached memory at hand.
// Word by word, because a wider load would wait for the stores that have just built the original.
[[gnu::always_inline]] inline Block* copy_small_block(const Block* original) {
  constexpr std::size_t largest = 64;
  const std::size_t size = original->descriptor->size;
  const std::uintptr_t flags = _NSConcreteMallocBlock.flags.load(std::memory_order_relaxed);
  const Tag tag = fast::quick_birth_tag(flags);
  if (size > largest || tag == no_tag || !(flags & class_flag::heap_block)) return nullptr;
  // At this size, alignment_for_copy() comes down to two cases.
  const std::size_t alignment = reinterpret_cast<std::uintptr_t>(original) % 32 == 0 ? 32 : 16;
  BATON_ASSERT(alignment_for_copy(original, size) <= alignment);
  const std::size_t size_class = size_class_for(payload_for_copy(size, alignment));
  void* memory = fast::try_take_cell(size_class);
  if (!memory) return nullptr;
  char* copy = place_copy(memory, alignment, CountWord::fresh(tag, size_class));
  for (std::size_t offset = sizeof(Block); offset < size; offset += sizeof(void*)) {
    // The last word may overlap the one before it.
    const std::size_t at = std::min(offset, size - sizeof(void*));
    std::memcpy(copy + at, reinterpret_cast<const char*>(original) + at, sizeof(void*));
    fast::keep_loop();
  }
  return new (copy) Block{&_NSConcreteMallocBlock, flags_for_copy(original), 0, original->invoke,
                          original->descriptor};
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
  if (foreign_blocks.copy) return static_cast<Block*>(foreign_blocks.copy(original));
  const Tag owner = birth_tag(_NSConcreteMallocBlock.flags.load(std::memory_order_relaxed));
  const std::size_t size = original->descriptor->size;
  auto* copy = static_cast<Block*>(allocate_copy(original, size, owner));
  if (!copy) return nullptr;
  std::memcpy(copy, original, size);
  copy->isa = &_NSConcreteMallocBlock;
  copy->flags = flags_for_copy(original);
  copy_captures(copy, original);
  if (options.watch_lifetimes) watch_birth(as_object(copy), size);
  return copy;
}

[[gnu::noinline]] Block* copy_stack_block(const Block* original) {
  Block* copy = copy_small_block(original);
  if (!copy) [[unlikely]]
    return copy_any_block(original);
  copy_captures(copy, original);
  return copy;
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

[[gnu::always_inline]] inline void free_block(id block) {
  if (is_still_read(count_word(block))) [[unlikely]]
    return free_when_unread(block, start_of_copy(block));
  free_copy(block);
}

}  // namespace

void destroy_block(id block, SEL) {
  destruct_block(block);
  free_block(block);
}

void destroy_watched_block(id block, SEL) {
  destruct_block(block);
  if (!watch_death(block)) free_block(block);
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
  if (!is_heap_block(block)) return block != nullptr;
  if (options.history_classes) watch_count(as_object(block), CountEvent::retain);
  if (foreign_blocks.copy) return try_retain_foreign_block(as_object(block));
  return owner_retain(count_word(block)) || try_retain_word(block, &_NSConcreteMallocBlock);
}

bool _Block_isDeallocating(const void* block) {
  if (!is_heap_block(block)) return false;
  return foreign_blocks.copy ? is_foreign_block_dying(as_object(block))
                             : atomic_word::load_relaxed(count_word(block)).is_dying();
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
    if (foreign_blocks.assign) return foreign_blocks.assign(destination, source, kind);
    field = retain_variable(static_cast<BlockVariable*>(field));
  } else if (kind == capture_kind::object) {
    field = retain(as_object(source));
  } else if (kind == capture_kind::block) {
    field = _Block_copy(source);
    if (!field) fatal("out of memory: cannot copy the captured block %p", source);
  }
}

extern "C" OBJC_PUBLIC void _Block_object_dispose(const void* captured, int kind) {
  if (!captured || (kind & capture_kind::from_variable_helper)) return;
  if (kind & capture_kind::by_reference) {
    if (foreign_blocks.dispose) return foreign_blocks.dispose(captured, kind);
    release_variable(static_cast<BlockVariable*>(const_cast<void*>(captured)));
  } else if (kind == capture_kind::object) {
    release(as_object(captured));
  } else if (kind == capture_kind::block) {
    _Block_release(captured);
  }
}
