// The word before each object. Nothing else knows its bits; docs/counting.md has the protocol.
//
//   biased   | 0 1 | owner tag | count - 1 | size class | marks |   only the owner writes it
//   shared   | 0 0 |       count - 1       | size class | marks |   written with atomic
//   instructions pinned   | 1 0 |           ...         | size class | marks |   saturated: never
//   counted again dying    | 1 1 |           ...         | size class | marks |   the last release
//   has been made
//
// A word moves down this list and never back up. Taking one from a shared count of one borrows from
// the top bits, so that single instruction also makes the word a dying one.
#pragma once

#include <cstddef>
#include <cstdint>

#include "support/atomic_word.h"
#include "support/thread_state.h"

namespace baton {

// An owner tag, as it stands in a biased word whose other fields are zero.
using Tag = std::uintptr_t;

class CountWord {
  using Bits = std::uintptr_t;
  static constexpr int width = 8 * sizeof(Bits);
  static constexpr int size_class_shift = 2;
  static constexpr int count_shift = 6;
  static constexpr int tag_shift = count_shift + (width == 64 ? 22 : 8);
  static constexpr Bits biased_form = Bits{1} << (width - 2);
  static constexpr Bits pinned_form = Bits{2} << (width - 2);
  static constexpr Bits dying_form = Bits{3} << (width - 2);
  static constexpr Bits biased_limit = Bits{1} << tag_shift;
  // Half the field, so that increments in flight cannot reach the form bits.
  static constexpr Bits shared_limit = Bits{1} << (width - 3);
  // Mid-range, so that a stray update of a dying word leaves it dying.
  static constexpr Bits dying_pattern = dying_form | shared_limit;
  static constexpr Bits freed_pattern = dying_form | shared_limit >> 1;
  static_assert(no_tag == biased_form);

 public:
  // Which side tables have an entry for the object.
  enum class Mark : Bits { weak = 1, associated = 2 };

  static constexpr Bits one = Bits{1} << count_shift;
  static constexpr Bits tag_number_limit = biased_form >> tag_shift;

  // Numbers start at 1.
  static constexpr Tag make_tag(Bits number) { return biased_form | number << tag_shift; }
  static constexpr Bits tag_number(Tag tag) { return (tag - biased_form) >> tag_shift; }

  // A count of one; shared if `owner` is 0.
  static constexpr CountWord fresh(Tag owner, std::size_t size_class) {
    return CountWord(owner | size_class << size_class_shift);
  }
  static constexpr CountWord freed() { return CountWord(freed_pattern); }

  // Each of these three is a single comparison that also proves the word biased to `tag`.
  constexpr bool is_owned_by(Tag tag) const { return bits_ - tag < biased_limit; }
  constexpr bool owner_can_retain(Tag tag) const { return bits_ - tag < biased_limit - one; }
  constexpr bool owner_can_release(Tag tag) const { return bits_ - tag - one < biased_limit - one; }

  constexpr bool is_shared() const { return bits_ < biased_form; }
  constexpr bool can_retain_shared() const { return bits_ < shared_limit; }
  constexpr bool is_biased() const { return (bits_ & dying_form) == biased_form; }
  constexpr bool is_live() const { return bits_ < pinned_form; }
  constexpr bool is_dying() const { return bits_ >= dying_form; }
  constexpr bool is_freed() const { return bits_ == freed_pattern; }
  // Strict enough to ask of a word that may be something else.
  constexpr bool is_exactly_dying() const { return (bits_ & ~(one - 1)) == dying_pattern; }

  // A count of one, and no weak mark.
  constexpr bool is_sole() const {
    constexpr Bits ignored = (one - 1) & ~Bits(Mark::weak);
    constexpr Bits tag_field = biased_form - biased_limit;
    return (bits_ & ~(ignored | tag_field)) == biased_form || (bits_ & ~ignored) == 0;
  }

  constexpr Tag tag() const { return bits_ & ~(biased_limit - 1); }
  constexpr std::size_t size_class() const { return (bits_ & (one - 1)) >> size_class_shift; }
  constexpr bool has(Mark mark) const { return (bits_ & Bits(mark)) != 0; }

  constexpr std::size_t count() const {
    if (is_dying()) return 0;
    return is_live() ? (unbiased().bits_ >> count_shift) + 1 : SIZE_MAX;
  }

  constexpr CountWord plus_one() const { return CountWord(bits_ + one); }
  constexpr CountWord minus_one() const { return CountWord(bits_ - one); }
  constexpr CountWord with(Mark mark) const { return CountWord(bits_ | Bits(mark)); }
  constexpr CountWord dying() const { return CountWord(dying_pattern | (bits_ & (one - 1))); }
  // Shared if `owner` is 0. Only for a biased word.
  constexpr CountWord given_to(Tag owner) const { return CountWord(bits_ - tag() + owner); }

  // Any live word after one more retain, changing form where its count is full.
  constexpr CountWord retained() const {
    if (is_biased()) return (owner_can_retain(tag()) ? *this : unbiased()).plus_one();
    return can_retain_shared() ? plus_one() : CountWord(bits_ | pinned_form);
  }
  // Any live word after one release.
  constexpr CountWord released() const { return count() == 1 ? dying() : minus_one(); }

 private:
  constexpr explicit CountWord(Bits bits) : bits_(bits) {}
  constexpr CountWord unbiased() const { return is_biased() ? given_to(0) : *this; }

  Bits bits_;
};

// `counted` is an object, a heap block or a heap __block variable.
inline CountWord& count_word(const void* counted) {
  return static_cast<CountWord*>(const_cast<void*>(counted))[-1];
}

}  // namespace baton
