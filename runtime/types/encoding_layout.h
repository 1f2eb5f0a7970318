// The target's rules for laying out C types, learnt from the compiler that builds the runtime.
#pragma once

#include <algorithm>
#include <climits>
#include <cstddef>
#include <cstdint>

namespace baton {

// No object is bigger, and two sizes up to this one add without overflow.
inline constexpr std::size_t max_type_size = PTRDIFF_MAX;

// The default value stands for a type whose size is unknown or too big.
struct Layout {
  std::size_t size = 0;
  std::size_t alignment = 0;

  bool known() const { return alignment != 0; }
};

template <typename T>
inline constexpr Layout layout_of{sizeof(T), alignof(T)};

// A member of a record. For a bit-field, `layout` is that of its declared type.
struct Member {
  Layout layout;
  bool is_bit_field = false;
  std::size_t first_bit = 0;  // Counted from the start of the record.
  std::size_t width = 0;

  std::size_t bytes_spanned() const {
    return (first_bit % CHAR_BIT + width + CHAR_BIT - 1) / CHAR_BIT;
  }
};

constexpr std::size_t round_up(std::size_t size, std::size_t alignment) {
  return (size + alignment - 1) & ~(alignment - 1);
}

Layout array_layout(Layout element, std::size_t count);
Layout atomic_layout(Layout plain);

// Places the members of a structure or union, one after another.
class RecordLayout {
 public:
  explicit RecordLayout(bool is_union, std::size_t bytes_used = 0)
      : is_union_(is_union), bytes_used_(bytes_used) {}

  // Returns the offset of the member's first byte.
  std::size_t add(const Member& member);

  // The same for a member of known layout that is no bit-field.
  std::size_t add_plain(Layout member) {
    after_bit_field_ = false;
    const std::size_t offset = is_union_ ? 0 : round_up(bytes_used_, member.alignment);
    cover(offset, member.size, member.alignment);
    return offset;
  }

  Layout finish() const;

 private:
  std::size_t add_bit_field(const Member& field);
  void cover(std::size_t offset, std::size_t size, std::size_t alignment) {
    if (offset > max_type_size - size) [[unlikely]] {
      known_ = false;
      return;
    }
    bytes_used_ = std::max(bytes_used_, offset + size);
    alignment_ = std::max(alignment_, alignment);
  }

  bool is_union_;
  bool known_ = true;
  bool after_bit_field_ = false;
  std::size_t bytes_used_;
  std::size_t alignment_ = 1;
};

}  // namespace baton
