// Selectors. Registering one replaces its name pointer with a key:
//
//   64 bits: | registered | variant | name id | hash | four zero bits |
//   32 bits:              | variant | name id |       three zero bits |
//
// Variant 0 is untyped; the others number the distinct signatures seen for the name. Masking a
// key's hash gives a byte offset into a method cache.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "abi/image.h"
#include "abi/members.h"

namespace baton {

using NameId = std::uint32_t;

namespace selector_key {
inline constexpr bool wide = sizeof(std::uintptr_t) == 8;
inline constexpr int hash_shift = std::countr_zero(unsigned{BATON_ENTRY_SIZE});
inline constexpr int name_shift = wide ? 22 : hash_shift;
inline constexpr int variant_shift = wide ? 48 : 24;
inline constexpr std::uintptr_t registered_bit = static_cast<std::uintptr_t>(1ULL << 63);
inline constexpr NameId name_limit = NameId{1} << (variant_shift - name_shift);
inline constexpr std::uint32_t variant_limit = wide ? 1U << 15 : 1U << 8;

// Multiples of the golden ratio spread any run of numbers evenly, in their top bits. Those are
// reversed, so that a mask of any width takes the topmost.
constexpr std::uintptr_t make(NameId name, std::uint32_t variant = 0) {
  const std::uint32_t spread = __builtin_bitreverse32(name * 0x9e3779b9 + variant * 0x6a09e667);
  const std::uintptr_t hash = (spread << hash_shift) & ((1U << name_shift) - 1);
  return registered_bit | std::uintptr_t{variant} << variant_shift |
         std::uintptr_t{name} << name_shift | hash;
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
  name_resolve_instance_method,
  name_resolve_class_method,
  name_allows_weak_reference,
  name_retain_weak_reference,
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
  name_forwarding_target,
  name_arc_compatible_pool,
  name_add_object,
  name_exception_with_foreign_exception,
  known_name_end
};

constexpr bool affects_traits(NameId name) { return name <= name_dealloc; }

inline constinit auto known_selectors = [] {
  std::array<objc_selector, known_name_end> selectors{};
  for (NameId name = 0; name < known_name_end; ++name)
    selectors[name].key = selector_key::make(name);
  return selectors;
}();

template <KnownName Name>
inline constexpr objc_selector& known_selector = known_selectors[Name];

inline NameId name_of(SEL registered_selector) {
  return selector_key::name(registered_selector->key);
}

inline bool is_known_selector(SEL registered_selector) {
  const NameId name = name_of(registered_selector);
  return name < known_name_end && registered_selector == &known_selectors[name];
}

// How a debugger gets from a name id to its text (diagnostics/baton_memory.py).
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

// How many signatures have been seen for the name.
std::uint32_t variant_count(NameId name);

// The types of a registered selector that has this key.
const char* types_of_key(std::uintptr_t key);

// Whether a word is a key rather than a pointer.
bool is_registered(std::uintptr_t key);

// `selector`, or its equal if it lies in an image that has not been loaded yet.
SEL registered_slow(SEL selector);
inline SEL registered(SEL selector) {
  if (selector->key & selector_key::registered_bit) [[likely]]
    return selector;
  return registered_slow(selector);
}

}  // namespace baton
