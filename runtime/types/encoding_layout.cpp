// Sizes and alignments of arrays, atomics and records.
#include "types/encoding_layout.h"

#include <algorithm>
#include <bit>
#include <climits>

namespace baton {
namespace {

struct MixedBitFields {
  char narrow : 1;
  int wide : 1;
};
// Microsoft's rules, which MinGW follows: a bit-field takes a whole unit of its declared type.
constexpr bool microsoft_bit_fields = sizeof(MixedBitFields) > sizeof(int);

struct ZeroWidthAfterByte {
  char byte;
  int : 0;
};
// As on Arm.
constexpr bool zero_width_always_aligns = alignof(ZeroWidthAfterByte) > 1;

union ZeroWidthInUnion {
  char narrow : 1;
  int : 0;
};
// Here MSVC and MinGW part.
constexpr bool zero_width_widens_union = microsoft_bit_fields && sizeof(ZeroWidthInUnion) > 1;

struct SixteenBytes {
  char bytes[16];
};
// Atomic types up to this size are padded to a power of two and aligned to it.
constexpr std::size_t max_padded_atomic = alignof(_Atomic(SixteenBytes)) == 16 ? 16 : 8;

}  // namespace

Layout array_layout(Layout element, std::size_t count) {
  if (element.size != 0 && count > max_type_size / element.size) return {};
  return {element.size * count, element.alignment};
}

Layout atomic_layout(Layout plain) {
  if (!plain.known() || plain.size > max_padded_atomic) return plain;
  const std::size_t size = std::max(std::bit_ceil(plain.size), plain.alignment);
  return {size, size};
}

std::size_t RecordLayout::add(const Member& member) {
  known_ = known_ && member.layout.known();
  if (!known_) return 0;
  return member.is_bit_field ? add_bit_field(member) : add_plain(member.layout);
}

// The encoding gives a bit-field's position; what remains is its effect on the record.
std::size_t RecordLayout::add_bit_field(const Member& field) {
  const std::size_t offset = field.first_bit / CHAR_BIT;
  const Layout unit = field.layout;
  if (!microsoft_bit_fields) {
    const bool aligns = field.width != 0 || zero_width_always_aligns;
    cover(offset, field.bytes_spanned(), aligns ? unit.alignment : 1);
  } else if (field.width != 0) {
    cover(offset - offset % unit.size, unit.size, is_union_ ? 1 : unit.alignment);
  } else if (after_bit_field_ && !is_union_) {
    cover(offset, 0, unit.alignment);
  } else if (after_bit_field_ && zero_width_widens_union) {
    cover(0, unit.size, 1);
  }
  after_bit_field_ = field.width != 0;
  return offset;
}

Layout RecordLayout::finish() const {
  const std::size_t size = round_up(bytes_used_, alignment_);
  return known_ && size <= max_type_size ? Layout{size, alignment_} : Layout{};
}

}  // namespace baton
