// The selector table and its public functions.
#include "types/selectors.h"

#include <cstring>
#include <iterator>

#include "support/containers.h"
#include "support/locks.h"
#include "support/report.h"
#include "types/encoding.h"

namespace baton {
namespace {

struct Variant {
  objc_selector selector;
  Variant* older;
};

struct Name {
  objc_selector untyped;
  const char* text;
  std::atomic<Variant*> newest_variant;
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
                                       "resolveInstanceMethod:",
                                       "resolveClassMethod:",
                                       "_ARCCompatibleAutoreleasePool",
                                       "addObject:"};
static_assert(std::size(known_names) == known_name_end);

// Names never move, so whoever holds a key reads its name without the lock.
constexpr NameId chunk_size = 4096;
constinit Name* chunks[selector_key::name_limit / chunk_size];
constinit std::atomic<NameId> name_count{0};
constinit Lazy<NameMap<Name*>> names_by_text;
constinit Arena arena;

Name& name_at(NameId id) { return chunks[id / chunk_size][id % chunk_size]; }

enum class Strings : bool { permanent, transient };

const char* keep(const char* text, Strings strings) {
  return strings == Strings::transient ? arena.copy_string(text) : text;
}

Name& add_name(const char* text) {
  const NameId id = name_count.load(std::memory_order_relaxed);
  if (id == selector_key::name_limit) fatal("too many selectors to register %s", text);
  if (id % chunk_size == 0) chunks[id / chunk_size] = allocate_array<Name>(chunk_size);
  Name& name = name_at(id);
  name.untyped.key = selector_key::make(id);
  name.text = text;
  names_by_text->emplace(text, &name);
  // Release, paired with the acquire in is_registered().
  name_count.store(id + 1, std::memory_order_release);
  return name;
}

NameMap<Name*>& table() {
  if (names_by_text->empty()) [[unlikely]] {
    for (const char* text : known_names) add_name(text);
  }
  return *names_by_text;
}

std::uint32_t variant_count(const Name& name) {
  // Acquire, paired with the release in intern().
  const Variant* newest = name.newest_variant.load(std::memory_order_acquire);
  return newest ? selector_key::variant(newest->selector.key) : 0;
}

// Locks: selectors.
SEL intern(const char* text, const char* types, Strings strings) {
  Name* name = find_or_zero(table(), std::string_view(text));
  if (!name) name = &add_name(keep(text, strings));
  if (!types) return &name->untyped;

  Variant* newest = name->newest_variant.load(std::memory_order_relaxed);
  for (Variant* variant = newest; variant; variant = variant->older) {
    const char* known = variant->selector.types;
    if (std::strcmp(known, types) == 0 || same_signature(known, types)) return &variant->selector;
  }
  const std::uint32_t number = variant_count(*name) + 1;
  if (number == selector_key::variant_limit) fatal("too many signatures for %s", name->text);
  auto* variant = static_cast<Variant*>(arena.allocate(sizeof(Variant), alignof(Variant)));
  *variant = {{selector_key::make(name_of(&name->untyped), number), keep(types, strings)}, newest};
  // Release, paired with the acquire in variant_count().
  name->newest_variant.store(variant, std::memory_order_release);
  return &variant->selector;
}

// With 32 bits there is none to spare, so a key is told from a name pointer by being a valid one.
bool is_registered(std::uintptr_t key) {
  if constexpr (selector_key::wide) return (key & selector_key::registered_bit) != 0;
  const NameId id = selector_key::name(key);
  if (id < known_name_end && key == selector_key::make(id)) return true;
  // Acquire, paired with the release in add_name().
  return key % sizeof(CacheEntry) == 0 && id < name_count.load(std::memory_order_acquire) &&
         selector_key::variant(key) <= variant_count(name_at(id));
}

template <typename Item>
unsigned copy_variants(const char* text, Item* out, unsigned capacity, Item (*pick)(SEL)) {
  if (!text) return 0;
  const LockGuard guard(locks.selectors);
  const Name* name = find_or_zero(table(), std::string_view(text));
  unsigned count = 0;
  Variant* variant = name ? name->newest_variant.load(std::memory_order_relaxed) : nullptr;
  for (; variant; variant = variant->older, ++count) {
    if (out && count < capacity) out[count] = pick(&variant->selector);
  }
  return count;
}

}  // namespace

constinit const NameTableLayout name_table_layout{chunks, chunk_size, sizeof(Name),
                                                  offsetof(Name, text)};

void register_selectors(Section<objc_selector> selectors) {
  const LockGuard guard(locks.selectors);
  // A name usually comes both typed and untyped, or is known already.
  const std::size_t expected =
      table().size() + static_cast<std::size_t>(selectors.last - selectors.first) * 2 / 3;
  if (expected > table().bucket_count() / 2) table().reserve(expected);
  for (objc_selector& selector : selectors) {
    const auto* text = reinterpret_cast<const char*>(selector.key);
    if (text) selector.key = intern(text, selector.types, Strings::permanent)->key;
  }
}

SEL registered_slow(SEL selector) {
  if (is_registered(selector->key)) return selector;
  return sel_registerTypedName_np(reinterpret_cast<const char*>(selector->key), selector->types);
}

}  // namespace baton

using namespace baton;

SEL sel_registerTypedName_np(const char* name, const char* types) {
  if (!name) return nullptr;
  const LockGuard guard(locks.selectors);
  return intern(name, types, Strings::transient);
}

SEL sel_registerName(const char* name) { return sel_registerTypedName_np(name, nullptr); }

SEL sel_getUid(const char* name) { return sel_registerName(name); }

const char* sel_getName(SEL selector) {
  if (!selector) return "<null selector>";
  const NameId id = name_of(registered(selector));
  return id < known_name_end ? known_names[id] : name_at(id).text;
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
