// Trampolines without making code: a fixed stock of functions, each of which passes on a few words.
// A method that has fewer arguments gets some that it never reads.
#include "dispatch/trampolines.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <utility>

#include "support/locks.h"
#include "types/encoding_parser.h"

namespace baton {
namespace {

constexpr std::size_t stock_size = 512;
constexpr std::size_t most_arguments = 6;

using Word = std::uintptr_t;
using WordMethod = long long (*)(const void*, const void*, Word, Word, Word, Word, Word, Word);
// A block's types do not show whether it is variadic, and such a callee may need more of its
// caller.
using BlockCode = long long (*)(const void*, const void*, ...);

// Locks: trampolines, to change one.
constinit auto blocks = [] {
  std::array<const Block*, stock_size> all{};
  all.fill(&removed_block);
  return all;
}();

constinit std::atomic<const Block*> stand_ins[stock_size];

template <std::size_t Index>
long long call_block(const void* receiver, const void*, Word a, Word b, Word c, Word d, Word e,
                     Word f) {
  // Paired with the release that installed this IMP, which compiled code loads without ordering.
  std::atomic_thread_fence(std::memory_order_acquire);
  const Block* block = stand_ins[Index].load();
  if (!block) block = blocks[Index];
  return reinterpret_cast<BlockCode>(block->invoke)(block, receiver, a, b, c, d, e, f);
}

constexpr auto stock = []<std::size_t... Index>(std::index_sequence<Index...>) {
  return std::array<WordMethod, stock_size>{call_block<Index>...};
}(std::make_index_sequence<stock_size>());

bool is_integer_or_pointer(std::string_view type, std::size_t most_bytes) {
  const auto first = std::ranges::find_if_not(type, is_qualifier);
  if (first == type.end()) return false;
  const char code = *first;
  if (const Layout integer = integer_layout(code); integer.known())
    return integer.size <= most_bytes;
  return std::string_view("@#:*^").find(code) != std::string_view::npos;
}

// Null if `code` is no trampoline in use.
const Block** holder_of(const void* code) {
  BATON_ASSERT_HELD(locks.trampolines);
  const auto index = static_cast<std::size_t>(
      std::ranges::find(stock, reinterpret_cast<WordMethod>(const_cast<void*>(code))) -
      stock.begin());
  return index < stock_size && blocks[index] != &removed_block ? &blocks[index] : nullptr;
}

}  // namespace

const char* const why_no_trampoline = "on this CPU at most 512 blocks can be methods";

bool trampoline_suits(const char* types) {
  SignatureReader reader(types);
  if (!reader.next()) return false;
  if (reader.type() != "v" && !is_integer_or_pointer(reader.type(), sizeof(long long)))
    return false;
  std::size_t count = 0;  // The block and the receiver come first.
  while (reader.next()) {
    if (++count > 2 + most_arguments || !is_integer_or_pointer(reader.type(), sizeof(Word)))
      return false;
  }
  return !reader.failed();
}

const void* take_trampoline(const Block& block) {
  const LockGuard guard(locks.trampolines);
  const auto index =
      static_cast<std::size_t>(std::ranges::find(blocks, &removed_block) - blocks.begin());
  if (index == stock_size) return nullptr;
  blocks[index] = &block;
  return reinterpret_cast<const void*>(stock[index]);
}

void divert_trampoline(const void* code, const Block& stand_in) {
  const LockGuard guard(locks.trampolines);
  if (const Block** holder = holder_of(code)) stand_ins[holder - blocks.data()] = &stand_in;
}

const Block* block_of_trampoline(const void* code) {
  const LockGuard guard(locks.trampolines);
  const Block** holder = holder_of(code);
  return holder ? *holder : nullptr;
}

const Block* free_trampoline(const void* code) {
  const LockGuard guard(locks.trampolines);
  const Block** holder = holder_of(code);
  if (!holder) return nullptr;
  stand_ins[holder - blocks.data()] = nullptr;
  return std::exchange(*holder, &removed_block);
}

}  // namespace baton
