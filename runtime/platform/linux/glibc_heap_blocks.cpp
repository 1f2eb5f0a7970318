// The headers of glibc's malloc.
#include <malloc.h>

#include "platform/posix/services.h"

namespace baton::os {

// With this byte, new blocks are zeroed. Those in a thread's own cache are left as they are.
void wipe_freed_memory() { mallopt(M_PERTURB, 0xff); }

// glibc puts a block's size, and three flags, in the word before it. One flag says that the block
// is a mapping of its own, and another that the block before is in use.
std::size_t read_heap_block_size(MemoryView& memory, std::uintptr_t address) {
  constexpr std::uintptr_t word = sizeof address, alignment = 2 * word;
  constexpr std::uintptr_t follows_block_in_use = 1, is_mapping = 2, flags = 7;
  if (address % alignment != 0) return 0;
  const auto word_at = [&](std::uintptr_t place) {
    const auto words = memory.words_from(place);
    return words.empty() ? 0 : words.front();
  };
  const std::uintptr_t header = word_at(address - word);
  const std::uintptr_t size = header & ~flags;
  if (size < 4 * word || size > PTRDIFF_MAX) return 0;
  if (header & is_mapping) {
    // From 2.43 on, the padding has a flag for huge pages, and the size leaves out the last two
    // words of the mapping, of which the block may use one.
    constexpr std::uintptr_t has_huge_pages = 1;
    const std::uintptr_t padding = word_at(address - 2 * word) & ~has_huge_pages;
    const std::uintptr_t left_out = -(size + padding) % MemoryView::page_size;
    if ((address - 2 * word - padding) % MemoryView::page_size != 0) return 0;
    if (left_out != 0 && left_out != 2 * word) return 0;
    const std::uintptr_t usable = size - (left_out ? word : 2 * word);
    return memory.words_from(address + usable - word).empty() ? 0 : usable;
  }
  constexpr std::uintptr_t largest_in_arena = std::uintptr_t{1} << 30;
  if (size % alignment != 0 || size > largest_in_arena) return 0;
  const std::uintptr_t next = word_at(address - word + size);
  const bool is_in_use = (next & (follows_block_in_use | is_mapping)) == follows_block_in_use;
  return is_in_use && (next & ~flags) % (2 * word) == 0 && next > 2 * word &&
                 next < largest_in_arena
             ? size - word
             : 0;
}

}  // namespace baton::os
