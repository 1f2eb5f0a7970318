#include "classes/literals.h"

#include "classes/class_state.h"
#include "support/locks.h"

namespace baton {
namespace {

struct LiteralRange {
  std::uintptr_t begin;
  std::uintptr_t end;
  const LiteralRange* older;
};

constinit std::atomic<const LiteralRange*> newest_range{nullptr};

}  // namespace

void add_literal_range(const void* begin, const void* end) {
  BATON_ASSERT_HELD(locks.classes);
  const auto* range = create<LiteralRange>(reinterpret_cast<std::uintptr_t>(begin),
                                           reinterpret_cast<std::uintptr_t>(end),
                                           newest_range.load(std::memory_order_relaxed));
  // Release, paired with the acquire in find_among_literals().
  newest_range.store(range, std::memory_order_release);
}

void note_literals_of(Class cls) {
  if (cls->has(class_flag::has_literals)) return;
  cls->set(class_flag::has_literals);
  refresh_traits(cls);
}

bool detail::find_among_literals(std::uintptr_t address) {
  // Acquire, paired with the release in add_literal_range().
  const LiteralRange* range = newest_range.load(std::memory_order_acquire);
  while (range && (address < range->begin || address >= range->end)) range = range->older;
  if (!range) return false;
  const std::uintptr_t page = address >> literal_page_shift;
  literal_pages[page % std::size(literal_pages)].store(page, std::memory_order_relaxed);
  return true;
}

}  // namespace baton
