// Selectors. Registering one replaces its name pointer with a key:
//
//   | registered (64-bit only) | variant | name id | three or four zero bits |
//
// Variant 0 is untyped; the others number the distinct signatures seen for the name. The name id is
// scaled so that masking a key gives a byte offset into a method cache.
#pragma once

#include <bit>
#include <cstdint>

#include "abi/image.h"
#include "abi/members.h"

namespace baton {

using NameId = std::uint32_t;

namespace selector_key {
inline constexpr bool wide = sizeof(std::uintptr_t) == 8;
inline constexpr int name_shift = std::countr_zero(unsigned{BATON_ENTRY_SIZE});
inline constexpr int variant_shift = wide ? 32 : 24;
inline constexpr std::uintptr_t registered_bit = static_cast<std::uintptr_t>(1ULL << 63);
inline constexpr NameId name_limit = NameId{1} << (variant_shift - name_shift);
inline constexpr std::uint32_t variant_limit = wide ? 1U << 31 : 1U << 8;

constexpr std::uintptr_t make(NameId name, std::uint32_t variant = 0) {
  return registered_bit | std::uintptr_t{variant} << variant_shift |
         std::uintptr_t{name} << name_shift;
}
constexpr NameId name(std::uintptr_t key) { return (key >> name_shift) & (name_limit - 1); }
constexpr std::uint32_t variant(std::uintptr_t key) {
  return static_cast<std::uint32_t>((key & ~registered_bit) >> variant_shift);
}
}  // namespace selector_key

// The names that the runtime itself uses have fixed ids.
enum KnownName : NameId {
  // A change to one of these may change a class's traits (lifetime/traits.h).
  name_retain = 1,
  name_release,
  name_autorelease,
  name_alloc,
  name_alloc_with_zone,
  name_init,
  name_cxx_construct,
  name_cxx_destruct,
  name_arc_compliant,
  name_trivial_alloc_init,
  name_dealloc,

  name_load,
  name_initialize,
  name_new,
  name_self,
  name_class,
  name_copy,
  name_mutable_copy,
  name_is_kind_of_class,
  name_responds_to_selector,
  name_resolve_instance_method,
  name_resolve_class_method,
  name_arc_compatible_pool,
  name_add_object,
  known_name_end
};

constexpr bool affects_traits(NameId name) { return name <= name_dealloc; }

template <KnownName Name>
inline constinit objc_selector known_selector{selector_key::make(Name), nullptr};

inline NameId name_of(SEL registered_selector) {
  return selector_key::name(registered_selector->key);
}

// How a debugger gets from a name id to its text (diagnostics/baton_gdb.py).
struct NameTableLayout {
  const void* chunks;  // An array of pointers to arrays of entries.
  std::uintptr_t chunk_size;
  std::uintptr_t entry_size;
  std::uintptr_t text_offset;
  std::uintptr_t name_shift = selector_key::name_shift;
  std::uintptr_t name_limit = selector_key::name_limit;
};
extern constinit const NameTableLayout name_table_layout;

// Rewrites an image's selectors in place. Their strings must live for ever.
void register_selectors(Section<objc_selector> selectors);

// `selector`, or its equal if it lies in an image that has not been loaded yet.
SEL registered_slow(SEL selector);
inline SEL registered(SEL selector) {
  if (selector->key & selector_key::registered_bit) [[likely]]
    return selector;
  return registered_slow(selector);
}

}  // namespace baton
