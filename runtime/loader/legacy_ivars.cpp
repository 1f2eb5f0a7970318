// The older ABIs record no size or alignment for an ivar, so both are worked out.
#include <algorithm>
#include <bit>
#include <utility>

#include "loader/legacy_members.h"
#include "types/encoding_parser.h"

namespace baton {
namespace {

using Offset = std::int64_t;
constexpr Offset word = sizeof(void*);
constexpr int greatest_guessed_alignment_log = 8;

void set_alignment_log(objc_ivar& ivar, int log) {
  ivar.flags = ivar.ownership() | static_cast<std::uint32_t>(log) << objc_ivar::alignment_shift;
}

// False if the encodings do not account for the offsets: they omit vectors and alignment
// attributes. `start` is where the superclass was taken to end.
bool measure_by_encodings(IvarList* ivars, Offset start, Offset class_end) {
  Offset end = start;
  Offset class_alignment = word;
  bool first = true;
  for (objc_ivar& ivar : items(ivars)) {
    const ParsedType type = parse_type(ivar.type);
    if (!type.end || !type.layout.known()) return false;
    const auto alignment = static_cast<Offset>(type.layout.alignment);
    const Offset gap = *ivar.offset - end;
    const bool may_overlap = std::exchange(first, false) || type.is_bit_field;
    if (gap >= std::max(alignment, word) || (gap < 0 && !may_overlap)) return false;
    ivar.size =
        static_cast<std::uint32_t>(type.is_bit_field ? type.bytes_spanned() : type.layout.size);
    // A bit-field is listed at the byte where its bits start, which has no particular alignment.
    set_alignment_log(ivar, type.is_bit_field ? 0 : std::countr_zero(type.layout.alignment));
    class_alignment = std::max(class_alignment, alignment);
    end = *ivar.offset + Offset{ivar.size};
  }
  return end <= class_end && class_end - end < class_alignment;
}

// A class's size is a multiple of the alignment of each ivar. So an ivar's distance from the end
// bounds its alignment, and too much alignment costs only padding.
void measure_by_offsets(IvarList* ivars, Offset class_end) {
  Offset next = class_end;
  for (objc_ivar& ivar : items(ivars) | std::views::reverse) {
    const auto distance = static_cast<std::uint64_t>(class_end - *ivar.offset);
    ivar.size = static_cast<std::uint32_t>(std::max<Offset>(next - *ivar.offset, 0));
    set_alignment_log(
        ivar, distance ? std::min(std::countr_zero(distance), greatest_guessed_alignment_log) : 0);
    next = *ivar.offset;
  }
}

objc_ivar::Ownership ownership_of(const legacy::Class& old, std::size_t index, bool uses_arc) {
  if (!old.is_extended()) return objc_ivar::unknown;
  if (old.strong_ivars.has(index)) return objc_ivar::strong;
  if (old.weak_ivars.has(index)) return objc_ivar::weak;
  const bool is_object = *legacy::entries(old.ivars)[index].type == '@';
  return uses_arc && is_object ? objc_ivar::unretained : objc_ivar::unknown;
}

}  // namespace

IvarList* convert_ivars(const legacy::Class& old, bool uses_arc) {
  const auto listed = legacy::entries(old.ivars);
  auto* ivars = allocate_converted_list<IvarList>(listed.size());
  if (!ivars) return nullptr;
  for (std::size_t i = 0; objc_ivar & ivar : items(ivars)) {
    ivar = {listed[i].name, listed[i].type, &listed[i].offset, 0, ownership_of(old, i, uses_arc)};
    ++i;
  }
  const bool is_fragile = old.instance_size > 0;
  const Offset class_end = is_fragile ? old.instance_size : -old.instance_size;
  if (!measure_by_encodings(ivars, is_fragile ? listed.front().offset : 0, class_end)) {
    measure_by_offsets(ivars, class_end);
  }
  return ivars;
}

}  // namespace baton
