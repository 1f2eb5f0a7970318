// Blocks as methods. Each IMP is a trampoline whose code never changes: it calls the block that it
// finds in a slot of ordinary memory.
#include <objc/blocks_runtime.h>
#include <objc/runtime.h>

#include <cstring>

#include "abi/block.h"
#include "abi/messengers.h"
#include "classes/objects.h"
#include "lifetime/blocks.h"
#include "platform/code_pages.h"
#include "support/containers.h"
#include "support/locks.h"
#include "support/report.h"

namespace baton {
namespace {

constexpr std::size_t trampolines_per_batch = 512;

[[noreturn]] void report_removed() {
  fatal("an IMP is called after imp_removeBlock() has freed it");
}

constinit const Block removed_block{nullptr, 0, 0, report_removed, nullptr};

struct Trampoline {
  const Block* block;  // The slot. Whatever hands the IMP to another thread publishes this too.
  const void* code;
  Trampoline* next_free;
};

// Locks: trampolines.
constinit Trampoline* free_trampolines[2] = {};  // Without and with a hidden pointer.
constinit Lazy<Map<const void*, Trampoline*>> trampolines_in_use;

bool is_block(id object) {
  Class cls = visible_class(dispatch_class(object));
  return cls == &_NSConcreteStackBlock || cls == &_NSConcreteGlobalBlock ||
         cls == &_NSConcreteMallocBlock;
}

bool uses_stret(const Block& block) { return (block.flags & block_flag::uses_stret) != 0; }

// A list of new trampolines, or null if the system refuses.
Trampoline* make_batch(const TrampolineTemplate& pattern) {
  constexpr std::size_t size = sizeof pattern.code;
  auto* batch = allocate_array<Trampoline>(trampolines_per_batch);
  Vector<std::uint8_t> code(trampolines_per_batch * size);
  for (std::size_t i = 0; i < trampolines_per_batch; ++i) {
    const void* slot = &batch[i].block;
    std::memcpy(&code[i * size], pattern.code, size);
    std::memcpy(&code[i * size + pattern.slot_address_offset], &slot, sizeof slot);
  }
  const std::uint8_t* mapped = os::map_code(code);
  if (!mapped) {
    std::free(batch);
    return nullptr;
  }
  Trampoline* list = nullptr;
  for (std::size_t i = trampolines_per_batch; i-- > 0;) {
    batch[i] = {&removed_block, mapped + i * size, list};
    list = &batch[i];
  }
  return list;
}

const void* take_trampoline(const Block& block) {
  const LockGuard guard(locks.trampolines);
  Trampoline*& list = free_trampolines[uses_stret(block)];
  if (!list) list = make_batch(uses_stret(block) ? baton_trampoline_stret : baton_trampoline);
  if (!list) return nullptr;
  Trampoline* trampoline = std::exchange(list, list->next_free);
  trampoline->block = &block;
  trampolines_in_use->emplace(trampoline->code, trampoline);
  return trampoline->code;
}

// Returns the trampoline's block, or null if `code` is no trampoline in use.
const Block* free_trampoline(const void* code) {
  const LockGuard guard(locks.trampolines);
  Trampoline* trampoline = find_or_zero(*trampolines_in_use, code);
  if (!trampoline) return nullptr;
  trampolines_in_use->erase(code);
  const Block* block = std::exchange(trampoline->block, &removed_block);
  trampoline->next_free = std::exchange(free_trampolines[uses_stret(*block)], trampoline);
  return block;
}

}  // namespace
}  // namespace baton

using namespace baton;

IMP imp_implementationWithBlock(id block) {
  if (!block) return nullptr;
  if (!is_block(block)) {
    fatal("imp_implementationWithBlock: %p, of class %s, is not a block", static_cast<void*>(block),
          object_getClassName(block));
  }
  const auto* copy = static_cast<const Block*>(_Block_copy(block));
  if (!copy) return nullptr;
  const void* code = take_trampoline(*copy);
  if (!code) {
    warn("imp_implementationWithBlock: the system gives no executable memory");
    _Block_release(copy);
  }
  return reinterpret_cast<IMP>(const_cast<void*>(code));
}

id imp_getBlock(IMP imp) {
  const LockGuard guard(locks.trampolines);
  const Trampoline* trampoline = find_or_zero(*trampolines_in_use, reinterpret_cast<void*>(imp));
  return trampoline ? reinterpret_cast<id>(const_cast<Block*>(trampoline->block)) : nullptr;
}

BOOL imp_removeBlock(IMP imp) {
  const Block* block = free_trampoline(reinterpret_cast<void*>(imp));
  if (!block) return NO;
  _Block_release(block);
  return YES;
}
