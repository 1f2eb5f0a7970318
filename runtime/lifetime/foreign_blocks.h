// Living with a second blocks runtime, such as libBlocksRuntime.
//
// Where the dynamic linker finds that one first, all compiled code copies and releases blocks with
// it, and it cannot count a block that has our count word. So it then makes every heap block, and
// the runtime passes retains and releases on to it. Otherwise it is used only by libraries that
// were opened apart from the runtime, and those get copies of their own: see block_flag.
#pragma once

#include "abi/block.h"
#include "classes/objects.h"

namespace baton {

// Where those runtimes keep the count in a block's flags. It sticks once it is full.
inline constexpr std::uint32_t foreign_count_field = 0xffff;

// All null unless such a runtime is in charge. Constant after start-up.
struct ForeignBlocks {
  void* (*copy)(const void* block);
  void (*release)(const void* block);
  void (*assign)(void* destination, const void* source, int kind);
  void (*dispose)(const void* captured, int kind);
  std::uint32_t
      one_reference;  // In a block's flags. Any bit below it means that the block is dying.
};
extern constinit ForeignBlocks foreign_blocks;

// Once, after the block classes are made. Locks: none held.
void find_foreign_blocks_runtime();

// Whether an object in memory is a heap block of that runtime, which may leave it the stack's
// class.
inline bool is_foreign_block(id object) {
  return isa_of(object)->has(class_flag::bare_block) && foreign_blocks.copy &&
         (__atomic_load_n(&reinterpret_cast<Block*>(object)->flags, __ATOMIC_RELAXED) &
          block_flag::on_heap);
}

bool try_retain_foreign_block(id block);
bool is_foreign_block_dying(id block);

// Has the block's death clear its weak references and associations. Locks: none held.
void watch_foreign_block(id block);

}  // namespace baton
