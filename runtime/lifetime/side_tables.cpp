#include "lifetime/side_tables.h"

#include "lifetime/counting.h"
#include "lifetime/traits.h"

namespace baton {
namespace {

void tally(id object, std::uint32_t amount) {
  using namespace detail;
  filter_total.fetch_add(amount, std::memory_order_relaxed);
  filter[stripe_of<filter_size>(object)].fetch_add(amount, std::memory_order_relaxed);
}

}  // namespace

Marking marking_for(id object) {
  const std::uintptr_t flags =
      is_in_memory(object) ? traits_of(isa_of(object)) : class_flag::immortal;
  // A class of constant strings may have instances on the heap as well, which can be disposed of.
  if (flags & class_flag::immortal) {
    return flags & class_flag::instantiated ? Marking::in_filter : Marking::none;
  }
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
