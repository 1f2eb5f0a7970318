// A trampoline's code never changes: it calls the block that it finds in a holder in ordinary
// memory.
#include "dispatch/trampolines.h"

#include <algorithm>
#include <cstring>

#include "abi/messengers.h"
#include "platform/code_pages.h"
#include "support/atomic_word.h"
#include "support/containers.h"
#include "support/locks.h"

namespace baton {
namespace {

constexpr std::size_t trampolines_per_batch = 512;

struct Trampoline {
  const Block* block;
  const Block* called;  // The holder. Whatever hands the IMP to another thread publishes this too.
  const void* code;
  Trampoline* next_free;
};

struct Batch {
  std::uintptr_t code;
  Trampoline* trampolines;
};

// Locks: trampolines.
constinit Trampoline* free_trampolines[2] = {};  // Without and with a hidden pointer.
constinit Lazy<Vector<Batch>> batches;           // By falling address.

auto first_batch_at_or_below(std::uintptr_t address) {
  return std::ranges::lower_bound(*batches, address, std::greater<>(), &Batch::code);
}

// Null if `code` is no trampoline in use.
Trampoline* find_trampoline(const void* code) {
  BATON_ASSERT_HELD(locks.trampolines);
  const auto address = reinterpret_cast<std::uintptr_t>(code);
  const auto batch = first_batch_at_or_below(address);
  if (batch == batches->end()) return nullptr;
  const std::size_t index = (address - batch->code) / sizeof(TrampolineTemplate::code);
  if (index >= trampolines_per_batch) return nullptr;
  Trampoline& found = batch->trampolines[index];
  return found.code == code && found.block != &removed_block ? &found : nullptr;
}

bool uses_stret(const Block& block) { return (block.flags & block_flag::uses_stret) != 0; }

// A list of new trampolines, or null if the system refuses.
Trampoline* make_batch(const TrampolineTemplate& pattern) {
  BATON_ASSERT_HELD(locks.trampolines);
  constexpr std::size_t size = sizeof pattern.code;
  auto* batch = allocate_array<Trampoline>(trampolines_per_batch);
  Vector<std::uint8_t> code(trampolines_per_batch * size);
  for (std::size_t i = 0; i < trampolines_per_batch; ++i) {
    const void* holder = &batch[i].called;
    std::memcpy(&code[i * size], pattern.code, size);
    std::memcpy(&code[i * size + pattern.holder_address_offset], &holder, sizeof holder);
  }
  const std::uint8_t* mapped = os::map_code(code);
  if (!mapped) {
    std::free(batch);
    return nullptr;
  }
  const auto address = reinterpret_cast<std::uintptr_t>(mapped);
  batches->insert(first_batch_at_or_below(address), {address, batch});
  Trampoline* list = nullptr;
  for (std::size_t i = trampolines_per_batch; i-- > 0;) {
    batch[i] = {&removed_block, &removed_block, mapped + i * size, list};
    list = &batch[i];
  }
  return list;
}

}  // namespace

const char* const why_no_trampoline = "the system gives no executable memory";

bool trampoline_suits(const char*) { return true; }

const void* take_trampoline(const Block& block) {
  const LockGuard guard(locks.trampolines);
  Trampoline*& list = free_trampolines[uses_stret(block)];
  if (!list) list = make_batch(uses_stret(block) ? baton_trampoline_stret : baton_trampoline);
  if (!list) return nullptr;
  Trampoline* trampoline = std::exchange(list, list->next_free);
  trampoline->called = trampoline->block = &block;
  return trampoline->code;
}

void divert_trampoline(const void* code, const Block& stand_in) {
  const LockGuard guard(locks.trampolines);
  // Release, paired with the address dependency in the trampoline.
  if (Trampoline* found = find_trampoline(code))
    atomic_word::store_release(found->called, &stand_in);
}

const Block* block_of_trampoline(const void* code) {
  const LockGuard guard(locks.trampolines);
  const Trampoline* trampoline = find_trampoline(code);
  return trampoline ? trampoline->block : nullptr;
}

const Block* free_trampoline(const void* code) {
  const LockGuard guard(locks.trampolines);
  Trampoline* trampoline = find_trampoline(code);
  if (!trampoline) return nullptr;
  const Block* block = std::exchange(trampoline->block, &removed_block);
  trampoline->called = &removed_block;
  trampoline->next_free = std::exchange(free_trampolines[uses_stret(*block)], trampoline);
  return block;
}

}  // namespace baton
