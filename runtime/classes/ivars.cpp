// An object starts one word into an aligned block, after its count word. So an ivar is aligned when
// its offset plus one word is.
#include "classes/ivars.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "classes/class_state.h"
#include "support/locks.h"
#include "support/report.h"
#include "types/caller_strings.h"

namespace baton {
namespace {

// Signed, because a compiled offset is negative for an ivar in its superclass's tail padding.
using Offset = std::int64_t;
constexpr Offset word = sizeof(void*);

Offset round_up(Offset value, Offset alignment) { return (value + alignment - 1) & -alignment; }

Offset next_aligned(Offset offset, Offset alignment) {
  return round_up(offset + word, alignment) - word;
}

Offset alignment_of(const objc_ivar& ivar) { return static_cast<Offset>(ivar.alignment()); }

struct Placed {
  objc_ivar* ivar;
  Offset offset;  // Read beforehand: unnamed bit-fields share an offset variable.
};

// Whether the compiler's offset for this ivar shows where its alignment falls. A bit-field is
// listed with its type's size and alignment but at the byte where its bits start, so a misplaced
// one seems to overlap what follows it.
bool shows_alignment(const Placed& placed, const Vector<Placed>& all, Offset compiled_size) {
  const Offset end = placed.offset + placed.ivar->size;
  const bool named = placed.ivar->name && *placed.ivar->name != '\0';
  return named && end <= compiled_size && std::ranges::none_of(all, [&](const Placed& other) {
           return other.offset > placed.offset && other.offset < end;
         });
}

void set_extent(Class cls, Offset data_end, Offset alignment) {
  ClassState& state = *cls->state;
  state.data_end = static_cast<std::uint32_t>(data_end);
  state.alignment = std::max(state.alignment, static_cast<std::uint32_t>(alignment));
  cls->instance_size = static_cast<long>(round_up(data_end, word));
}

Ivar find_own_ivar(Class cls, const char* name) {
  for (objc_ivar& ivar : items(cls->ivars)) {
    if (ivar.name && is_same_text(ivar.name, name)) return &ivar;
  }
  return nullptr;
}

// The old list stays, since its Ivars may have been handed out.
objc_ivar& append_ivar(Class cls) {
  const auto count = static_cast<std::size_t>(cls->ivars ? cls->ivars->count : 0);
  if (count == 0 || std::has_single_bit(count)) {
    auto* bigger = own_list<IvarList>(cls, std::max<std::size_t>(2 * count, 1));
    std::ranges::copy(items(cls->ivars), items(bigger).begin());
    cls->ivars = bigger;
  }
  cls->ivars->count = static_cast<int>(count + 1);
  return items(cls->ivars).back();
}

// Code of a fragile ABI has the offsets built in.
void keep_fragile_layout(Class cls) {
  const long compiled_size = cls->instance_size;
  const Offset start = cls->superclass ? cls->superclass->state->data_end : 0;
  Offset end = std::max(start, word);
  for (const objc_ivar& ivar : items(cls->ivars)) {
    // GCC lets a bit-field share the last byte of the superclass.
    if (*ivar.offset + (*ivar.type == 'b' ? 1 : 0) < start) {
      fatal("class %s has a fragile ABI, and its superclass %s has grown into its ivar %s",
            cls->name, cls->superclass->name, ivar.name);
    }
    end = std::max(end, *ivar.offset + Offset{ivar.size});
  }
  set_extent(cls, end, cls->superclass ? cls->superclass->state->alignment : word);
  cls->instance_size = std::max(cls->instance_size, compiled_size);
}

}  // namespace

// The compiler's own arrangement is kept, bit-fields included, and slid by whole words.
void lay_out_ivars(Class cls) {
  BATON_ASSERT_HELD(locks.classes);
  if (std::ranges::any_of(items(cls->ivars), &objc_ivar::is_reference))
    cls->set(class_flag::has_references);
  if (cls->instance_size > 0) return keep_fragile_layout(cls);
  const Offset compiled_size = -Offset{cls->instance_size};
  const Offset start = cls->superclass ? cls->superclass->state->data_end : word;
  set_extent(cls, start, cls->superclass ? cls->superclass->state->alignment : word);
  cls->state->aligned_at_isa = cls->superclass && cls->superclass->state->aligned_at_isa;

  Vector<Placed> ivars;
  for (objc_ivar& ivar : items(cls->ivars)) {
    const bool is_isa = !cls->superclass && *ivar.offset == 0;
    if (!is_isa) ivars.push_back({&ivar, *ivar.offset});
  }
  if (ivars.empty()) return;

  const auto rank = [&](const Placed& placed) {
    const Offset needed = alignment_of(*placed.ivar);
    return std::pair(needed, needed > word && shows_alignment(placed, ivars, compiled_size));
  };
  const Placed anchor = std::ranges::max(ivars, {}, rank);
  const Offset alignment = std::max(alignment_of(*anchor.ivar), word);
  const Offset anchor_word = anchor.offset & -word;
  const Offset lowest = std::ranges::min(ivars, {}, &Placed::offset).offset;
  const Offset least_slide = cls->superclass ? start - lowest : 0;
  Offset slide = next_aligned(anchor_word + least_slide, alignment) - anchor_word;

  Offset end = start;
  Offset previous = lowest;
  for (auto placed = ivars.begin(); placed != ivars.end(); ++placed) {
    const auto [ivar, offset] = *placed;
    // Code that goes by a bit-field's listed size must not reach what may be an ordinary ivar.
    if (offset != previous && offset + slide < end && offset % alignment_of(*ivar) == 0) {
      const objc_ivar& strictest = *std::ranges::max_element(placed, ivars.end(), {}, rank)->ivar;
      slide += round_up(end - (offset + slide), alignment_of(strictest));
    }
    *ivar->offset = static_cast<std::int32_t>(offset + slide);
    end = std::max(end, offset + slide + ivar->size);
    previous = offset;
  }
  set_extent(cls, end, alignment);
}

}  // namespace baton

using namespace baton;

BOOL class_addIvar(Class cls, const char* name, size_t size, uint8_t alignment, const char* types) {
  constexpr unsigned greatest_alignment = 16;
  if (!cls || !name || alignment > greatest_alignment || size > INT32_MAX) return NO;
  const LockGuard guard(locks.classes);
  ClassState& state = state_of(cls);
  if (state.origin != Origin::under_construction || cls->is_meta()) return NO;
  // Instances and subclasses were sized without the new ivar.
  const bool has_subclass = state.first_subclass && state.first_subclass != cls->isa;
  if (has_subclass || cls->has(class_flag::instantiated) || find_own_ivar(cls, name)) return NO;
  // Foundation expects the offset itself to be aligned, so such instances are padded instead,
  // unless inherited ivars need the usual place in the block.
  const Offset wanted = Offset{1} << alignment;
  const bool at_isa = state.aligned_at_isa || state.alignment <= word;
  const Offset offset = (at_isa ? round_up : next_aligned)(state.data_end, wanted);
  const Offset end = offset + static_cast<Offset>(size);
  if (end > INT32_MAX - word) return NO;

  // One piece holds the offset, the name and the type.
  const std::string_view name_text = name;
  const std::string_view type_text = types ? types : "";
  auto* offset_variable = static_cast<std::int32_t*>(
      own_memory(cls, sizeof(std::int32_t) + name_text.size() + type_text.size() + 2));
  *offset_variable = static_cast<std::int32_t>(offset);
  char* own_name = reinterpret_cast<char*>(offset_variable + 1);
  char* own_type = write_string(own_name, name_text) + 1;
  write_string(own_type, type_text);
  append_ivar(cls) = {own_name, own_type, offset_variable, static_cast<std::uint32_t>(size),
                      std::uint32_t{alignment} << objc_ivar::alignment_shift};
  set_extent(cls, end, wanted);
  state.aligned_at_isa = at_isa && state.alignment > word;
  refresh_traits(cls);
  return YES;
}

Ivar class_getInstanceVariable(Class cls, const char* name) {
  for (; cls && name; cls = cls->superclass) {
    if (Ivar ivar = find_own_ivar(cls, name)) return ivar;
  }
  return nullptr;
}

Ivar class_getClassVariable(Class cls, const char* name) {
  return cls ? class_getInstanceVariable(cls->isa, name) : nullptr;
}

Ivar* class_copyIvarList(Class cls, unsigned int* outCount) {
  CallerList<Ivar> all;
  all.append(items(cls ? cls->ivars : nullptr), [](objc_ivar& ivar) { return &ivar; });
  return all.hand_over(outCount);
}

const char* ivar_getName(Ivar ivar) { return ivar ? ivar->name : nullptr; }

ptrdiff_t ivar_getOffset(Ivar ivar) { return ivar ? *ivar->offset : 0; }

const char* ivar_getTypeEncoding(Ivar ivar) { return ivar ? ivar->type : nullptr; }
