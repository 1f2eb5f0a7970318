#include <cstdlib>
#include <cstring>

#include "platform/inspection.h"

namespace baton::os {
namespace {
constexpr std::size_t cached_pages = 256;
}

struct MemoryView::Page {
  std::uintptr_t number;  // 0 for none.
  bool is_mapped;
  std::uintptr_t words[page_size / sizeof(std::uintptr_t)];
};

MemoryView::MemoryView() : pages_(static_cast<Page*>(std::calloc(cached_pages, sizeof(Page)))) {}

MemoryView::~MemoryView() {
  if (is_open_) close();
  if (pages_) forget();
  std::free(pages_);
}

void MemoryView::forget() {
  wipe(pages_, cached_pages * sizeof(Page));
  has_walked_heap_ = false;
}

void wipe(void* memory, std::size_t size) {
  if (size) std::memset(memory, 0, size);
  __asm__ volatile("" : : "r"(memory) : "memory");
}

MemoryView::Words MemoryView::words_from(std::uintptr_t address) {
  const std::uintptr_t number = address / page_size;
  Page& page = pages_[number % cached_pages];
  if (page.number != number) {
    page.number = number;
    page.is_mapped = read_page(number * page_size, page.words);
  }
  return page.is_mapped ? Words(page.words).subspan(address % page_size / sizeof address) : Words();
}

}  // namespace baton::os
