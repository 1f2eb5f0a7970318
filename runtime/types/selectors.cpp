// The selector table and its public functions.
#include "types/selectors.h"

#include <cstring>
#include <iterator>
#include <utility>

#include "support/locks.h"
#include "support/name_table.h"
#include "support/report.h"
#include "types/encoding.h"
#include "types/selector_addresses.h"

namespace baton {
namespace {

// Programs compare selectors with ==, so the first literal stands for its equals if it comes before
// anything else has had to.
struct Representative {
  objc_selector own;
  std::atomic<SEL> chosen;

  SEL choose(SEL candidate) {
    // Acquires and a release, paired with each other: a literal's key is set before it is offered.
    SEL first = chosen.load(std::memory_order_acquire);
    return first || !chosen.compare_exchange_strong(first, candidate, std::memory_order_acq_rel)
               ? first
               : candidate;
  }
  SEL hand_out() { return choose(&own); }
};

struct Variant {
  Representative selector;
  Variant* older;
};

struct Name {
  Representative untyped;
  Named name;
  std::atomic<Variant*> newest_variant;

  // Acquire, paired with the release in intern().
  Variant* variants() const { return newest_variant.load(std::memory_order_acquire); }
};

// In the order of KnownName.
constexpr const char* known_names[] = {"<invalid selector>",
                                       "retain",
                                       "release",
                                       "autorelease",
                                       "alloc",
                                       "allocWithZone:",
                                       "init",
                                       ".cxx_construct",
                                       ".cxx_destruct",
                                       "_ARCCompliantRetainRelease",
                                       "_TrivialAllocInit",
                                       "resolveInstanceMethod:",
                                       "resolveClassMethod:",
                                       "allowsWeakReference",
                                       "retainWeakReference",
                                       "dealloc",
                                       "load",
                                       "initialize",
                                       "new",
                                       "self",
                                       "class",
                                       "copy",
                                       "mutableCopy",
                                       "isKindOfClass:",
                                       "respondsToSelector:",
                                       "forwardingTargetForSelector:",
                                       "_ARCCompatibleAutoreleasePool",
                                       "addObject:",
                                       "exceptionWithForeignException:"};
static_assert(std::size(known_names) == known_name_end);

// Names never move, so whoever holds a key reads its name without the lock.
constexpr NameId chunk_size = 4096;
constinit Name* chunks[selector_key::name_limit / chunk_size];
constinit std::atomic<NameId> name_count{0};
constinit NameTable<Name> names_by_text;
constinit Arena arena;

Name& name_at(NameId id) { return chunks[id / chunk_size][id % chunk_size]; }

enum class Strings : bool { permanent, transient };

const char* keep(const char* text, Strings strings) {
  return strings == Strings::transient ? arena.copy_string(text) : text;
}

// For a type that starts with a selector.
template <typename Item>
Item* allocate_selectors(std::size_t count) {
  Item* items = allocate_array<Item>(count);
  add_selector_places(items, count, sizeof(Item));
  return items;
}

Variant* allocate_variant() {
  static constinit std::span<Variant> spare;
  if (spare.empty()) spare = {allocate_selectors<Variant>(chunk_size), chunk_size};
  return std::exchange(spare, spare.subspan(1)).data();
}

Name& add_name(Named named) {
  const NameId id = name_count.load(std::memory_order_relaxed);
  if (id == selector_key::name_limit) fatal("too many selectors to register %s", named.text);
  if (id % chunk_size == 0) chunks[id / chunk_size] = allocate_selectors<Name>(chunk_size);
  Name& name = name_at(id);
  name.untyped.own.key = selector_key::make(id);
  name.name = named;
  // Release, paired with the acquire in is_registered().
  name_count.store(id + 1, std::memory_order_release);
  names_by_text.add(&name);
  return name;
}

// Null if these types are new to the name.
Representative* find_variant(Name& name, const char* types) {
  if (!types_or_null(types)) return &name.untyped;
  for (Variant* variant = name.variants(); variant; variant = variant->older) {
    if (same_signature(variant->selector.own.types, types)) return &variant->selector;
  }
  return nullptr;
}

Representative& intern(Named named, const char* types, Strings strings) {
  BATON_ASSERT_HELD(locks.selectors);
  if (name_count.load(std::memory_order_relaxed) == 0) [[unlikely]] {
    for (const char* text : known_names) add_name(Named::of(text));
    add_selector_places(known_selectors.data(), known_selectors.size(), sizeof(objc_selector));
  }
  Name* name = names_by_text.find(named);
  if (!name) name = &add_name(named.with_text(keep(named.text, strings)));
  if (Representative* known = find_variant(*name, types)) return *known;

  const NameId id = name_of(&name->untyped.own);
  const std::uint32_t number = variant_count(id) + 1;
  if (number == selector_key::variant_limit) fatal("too many signatures for %s", named.text);
  Variant* variant = allocate_variant();
  variant->selector.own = {selector_key::make(id, number), keep(types, strings)};
  variant->older = name->variants();
  // Release, paired with the acquire in variants().
  name->newest_variant.store(variant, std::memory_order_release);
  return variant->selector;
}

Name* find_name(Named named) {
  announce_acquire(&locks.selectors);
  return names_by_text.find(named);
}

// Takes the lock only for what is new.
Representative& find_or_intern(const char* text, const char* types) {
  const Named named = Named::of(text);
  Name* name = find_name(named);
  if (Representative* known = name ? find_variant(*name, types) : nullptr) return *known;
  const LockGuard guard(locks.selectors);
  return intern(named, types, Strings::transient);
}

template <typename Item>
unsigned copy_variants(const char* text, Item* out, unsigned capacity, Item (*pick)(SEL)) {
  const Name* name = text ? find_name(Named::of(text)) : nullptr;
  unsigned count = 0;
  for (Variant* variant = name ? name->variants() : nullptr; variant;
       variant = variant->older, ++count) {
    if (out && count < capacity) out[count] = pick(variant->selector.hand_out());
  }
  return count;
}

}  // namespace

constinit const NameTableLayout name_table_layout{chunks, chunk_size, sizeof(Name),
                                                  offsetof(Name, name.text)};

std::uint32_t variant_count(NameId name) {
  if (name >= name_count.load(std::memory_order_relaxed)) return 0;
  const Variant* newest = name_at(name).variants();
  return newest ? selector_key::variant(newest->selector.own.key) : 0;
}

const char* types_of_key(std::uintptr_t key) {
  const Variant* variant = name_at(selector_key::name(key)).variants();
  while (variant && variant->selector.own.key != key) variant = variant->older;
  return variant ? variant->selector.own.types : nullptr;
}

// With 32 bits there is none to spare, so a key is told from a pointer by being a valid one.
bool is_registered(std::uintptr_t key) {
  if constexpr (selector_key::wide) return (key & selector_key::registered_bit) != 0;
  const NameId id = selector_key::name(key);
  if (id < known_name_end && key == selector_key::make(id)) return true;
  // Acquire, paired with the release in add_name().
  return key % sizeof(CacheEntry) == 0 && id < name_count.load(std::memory_order_acquire) &&
         selector_key::variant(key) <= variant_count(id);
}

void register_selectors(Section<objc_selector> selectors) {
  const LockGuard guard(locks.selectors);
  // A name usually comes both typed and untyped, or is known already.
  const auto count = static_cast<std::size_t>(selectors.last - selectors.first);
  names_by_text.reserve(count / 2);
  for (objc_selector& selector : selectors) {
    const auto* text = reinterpret_cast<const char*>(selector.key);
    if (!text) continue;
    selector.types = types_or_null(selector.types);
    Representative& known = intern(Named::of(text), selector.types, Strings::permanent);
    selector.key = known.own.key;
    known.choose(&selector);
  }
  add_selector_places(selectors.first, count, sizeof(objc_selector));
}

SEL registered_slow(SEL selector) {
  if (is_registered(selector->key)) return selector;
  return &find_or_intern(reinterpret_cast<const char*>(selector->key), selector->types).own;
}

}  // namespace baton

using namespace baton;

SEL sel_registerTypedName_np(const char* name, const char* types) {
  return name ? find_or_intern(name, types).hand_out() : nullptr;
}

SEL sel_registerName(const char* name) { return sel_registerTypedName_np(name, nullptr); }

SEL sel_getUid(const char* name) { return sel_registerName(name); }

const char* sel_getName(SEL selector) {
  if (!selector) return "<null selector>";
  const NameId id = name_of(registered(selector));
  return id < known_name_end ? known_names[id] : name_at(id).name.text;
}

const char* sel_getType_np(SEL selector) { return selector ? selector->types : nullptr; }

BOOL sel_isEqual(SEL first, SEL second) {
  if (!first || !second) return first == second;
  first = registered(first);
  second = registered(second);
  return first->key == second->key ||
         (name_of(first) == name_of(second) && (!first->types || !second->types));
}

unsigned sel_copyTypes_np(const char* name, const char** types, unsigned count) {
  return copy_variants(name, types, count, sel_getType_np);
}

unsigned sel_copyTypedSelectors_np(const char* name, SEL* const selectors, unsigned count) {
  return copy_variants(name, selectors, count, +[](SEL selector) { return selector; });
}
