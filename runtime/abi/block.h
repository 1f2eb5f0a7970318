// Blocks and __block variables, as clang's Block ABI lays them out.
#pragma once

#include <objc/runtime.h>

#include <cstddef>
#include <cstdint>

#include "abi/offsets.h"

namespace baton {

namespace block_flag {
enum : std::uint32_t {
  // Ours. A second blocks runtime ignores it, and so makes a copy of its own rather than count one
  // that it cannot.
  counted_copy = 1U << 16,
  on_heap = 1U << 24,  // Set by other runtimes on their copies, and by all on __block variables.
  has_helpers = 1U << 25,
  is_global = 1U << 28,
  uses_stret = 1U << 29,
  has_signature = 1U << 30,
};
}  // namespace block_flag

// What a block's helpers say they are copying or disposing of.
namespace capture_kind {
enum : int { object = 3, block = 7, by_reference = 8, weak = 16, from_variable_helper = 128 };
}  // namespace capture_kind

struct Block;

struct BlockHelpers {
  void (*copy)(Block* destination, const Block* source);
  void (*dispose)(Block* block);
};

// Followed by BlockHelpers and then by the signature, each only if the block's flags say so.
struct BlockDescriptor {
  unsigned long reserved;
  unsigned long size;
};

struct Block {
  Class isa;
  std::uint32_t flags;
  std::uint32_t reserved;
  void (*invoke)();
  const BlockDescriptor* descriptor;

  const BlockHelpers* helpers() const {
    return (flags & block_flag::has_helpers) ? reinterpret_cast<const BlockHelpers*>(descriptor + 1)
                                             : nullptr;
  }

  const char* signature() const {
    if (!(flags & block_flag::has_signature)) return nullptr;
    const void* field = helpers() ? static_cast<const void*>(helpers() + 1) : descriptor + 1;
    return *static_cast<const char* const*>(field);
  }
};

static_assert(offsetof(Block, invoke) == BATON_BLOCK_INVOKE);

struct BlockVariable {
  void* mover;  // Called `isa`, and unused, in the ABI: the thread that is copying the variable.
  BlockVariable* forwarding;
  std::uint32_t flags;
  std::uint32_t size;
  // Only with block_flag::has_helpers.
  void (*copy)(BlockVariable* destination, BlockVariable* source);
  void (*dispose)(BlockVariable* variable);
};

}  // namespace baton
