#include "lifetime/side_tables.h"

#include "lifetime/counting.h"
#include "lifetime/foreign_blocks.h"
#include "lifetime/uncounted.h"

namespace baton {
namespace {

void tally(id object, std::uint32_t amount) {
  using namespace detail;
  unmarked_entries.fetch_add(amount, std::memory_order_relaxed);
  filter[stripe_of<filter_size>(object)].fetch_add(amount, std::memory_order_relaxed);
}

}  // namespace

Marking marking_for(id object) {
  if (!is_in_memory(object)) return Marking::none;
  if (is_uncounted(object)) {
    if (!is_foreign_block(object)) return is_permanent(object) ? Marking::none : Marking::in_filter;
    watch_foreign_block(object);
    return Marking::in_filter;
  }
  const std::uintptr_t flags = isa_of(object)->flags.load(std::memory_order_relaxed);
  return (flags & class_flag::counted) && !(flags & class_flag::placed) ? Marking::in_word
                                                                        : Marking::in_filter;
}

void note_entry(id object, Marking marking, CountWord::Mark mark) {
  if (marking == Marking::in_word) mark_word(object, mark);
  if (marking == Marking::in_filter) tally(object, 1);
}

void note_removal(id object, Marking marking) {
  if (marking == Marking::in_filter) tally(object, ~0U);
}

}  // namespace baton
