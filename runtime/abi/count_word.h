// The word before each object. Only this header knows its bits; docs/counting.md has the protocol.
// It is part of the layout that abi/fast_layout.h gives a version.
//
//   biased | 0 1 | owner tag | count - 1 | size class | marks |  The owner adds with plain stores
//   shared | 0 0 |       count - 1       | size class | marks |  Any thread adds atomically
//   pinned | 1 0 |          ...          | size class | marks |  Saturated: never counted again
//   dying  | 1 1 |          ...          | size class | marks |  The last release has been made
//
// A word moves down this list and never back up. Taking one from a shared count of one borrows from
// the top bits, so that single instruction also makes the word a dying one.
#pragma once

#include <cstddef>
#include <cstdint>

#include "support/checks.h"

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
    BATON_ASSERT(owner != make_tag(0) && size_class < one >> size_class_shift);
    return CountWord(owner | size_class << size_class_shift);
  }
  static constexpr CountWord freed() { return CountWord(freed_pattern); }
  static constexpr CountWord unused() { return CountWord(dying_pattern); }

  // Each of these is a single comparison that also proves the word biased to `tag`.
  constexpr bool is_owned_by(Tag tag) const { return bits_ - tag < biased_limit; }
  constexpr bool owner_can_retain(Tag tag) const { return bits_ - tag < biased_limit - one; }

  // Each of these is one restartable sequence, which changes the word if it is biased to the tag of
  // the thread that `sequences` stands for, and the usual case holds.
  [[gnu::always_inline]] bool retain_in(auto sequences) {
    return sequences.template add_if_between<0, biased_limit - one, one>(bits_);
  }
  // Not the last release.
  template <bool IsAlone = true>
  [[gnu::always_inline]] bool release_in(auto sequences) {
    return sequences.template add_if_between<one, biased_limit, -std::intptr_t{one}, IsAlone>(
        bits_);
  }
  [[gnu::always_inline]] bool release_last_in(auto sequences) {
    return sequences.template rebase_if_below<one>(bits_, dying_pattern);
  }
  // For a word that lacks the mark.
  template <Mark Which>
  [[gnu::always_inline]] bool mark_in(auto sequences) {
    return sequences.template add_if_between<0, biased_limit, std::intptr_t(Which)>(bits_);
  }
  // Retains and gives the object in `place`, if its word is biased like this one. Otherwise null.
  // `Flags` are what cpu::Sequences is to ask of classes.
  template <auto... Flags>
  [[gnu::always_inline]] void* retain_through_in(auto sequences, const void* place) const {
    return sequences.template add_through<biased_limit - one, one, Flags...>(bits_, place);
  }
  // Swaps `value` with what is in `place`.
  template <auto... Flags>
  [[gnu::always_inline]] bool exchange_in(auto sequences, auto& place, auto& value) const {
    return sequences.template exchange_if_below<biased_limit, Flags...>(bits_, place, value);
  }

  constexpr bool is_shared() const { return bits_ < biased_form; }
  constexpr bool can_retain_shared() const { return bits_ < shared_limit; }
  constexpr bool is_biased() const { return (bits_ & dying_form) == biased_form; }
  constexpr bool is_live() const { return bits_ < pinned_form; }
  constexpr bool is_pinned() const { return (bits_ & dying_form) == pinned_form; }
  constexpr bool is_dying() const { return bits_ >= dying_form; }
  constexpr bool is_freed() const { return bits_ == freed_pattern; }
  // Strict enough to ask of a word that may be something else.
  constexpr bool is_exactly_dying() const { return (bits_ & ~(one - 1)) == dying_pattern; }

  constexpr Tag tag() const {
    BATON_ASSERT(is_biased() && tag_number(bits_) != 0);
    return bits_ & ~(biased_limit - 1);
  }
  constexpr std::size_t size_class() const { return (bits_ & (one - 1)) >> size_class_shift; }
  constexpr bool has_any_mark() const { return has(Mark::weak) || has(Mark::associated); }
  constexpr bool has(Mark mark) const { return (bits_ & Bits(mark)) != 0; }

  constexpr std::size_t count() const {
    if (is_dying()) return 0;
    return is_live() ? (unbiased().bits_ >> count_shift) + 1 : SIZE_MAX;
  }

  constexpr CountWord plus_one() const { return CountWord(bits_ + one); }
  constexpr CountWord minus_one() const { return CountWord(bits_ - one); }
  constexpr CountWord with(Mark mark) const { return CountWord(bits_ | Bits(mark)); }
  constexpr CountWord without(Mark mark) const { return CountWord(bits_ & ~Bits(mark)); }
  constexpr CountWord dying() const { return CountWord(dying_pattern | (bits_ & (one - 1))); }
  constexpr CountWord pinned() const {
    return CountWord(pinned_form | shared_limit | (bits_ & (one - 1)));
  }
  // Shared if `owner` is 0. Only for a biased word.
  constexpr CountWord given_to(Tag owner) const { return CountWord(bits_ - tag() + owner); }

  // Any live word after one more retain, changing form where its count is full.
  constexpr CountWord retained() const {
    BATON_ASSERT(is_live());
    if (is_biased()) return (owner_can_retain(tag()) ? *this : unbiased()).plus_one();
    return can_retain_shared() ? plus_one() : pinned();
  }
  // Any live word after one release.
  constexpr CountWord released() const {
    BATON_ASSERT(is_live());
    return count() == 1 ? dying() : minus_one();
  }

 private:
  constexpr explicit CountWord(Bits bits) : bits_(bits) {}
  constexpr CountWord unbiased() const { return is_biased() ? given_to(0) : *this; }

  Bits bits_;
};

// The tag of a thread that owns nothing.
inline constexpr Tag no_tag = CountWord::make_tag(0);

// `counted` is an object, a heap block, a heap __block variable, or part of a weak record.
inline CountWord& count_word(const void* counted) {
  return static_cast<CountWord*>(const_cast<void*>(counted))[-1];
}

}  // namespace baton
