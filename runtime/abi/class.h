// A class as clang emits it. The fields that clang leaves zero for the runtime are named by use.
#pragma once

#include <objc/runtime.h>

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "abi/fast_layout.h"
#include "abi/members.h"
#include "abi/offsets.h"

namespace baton {

struct ClassState;

struct CacheEntry {
  std::atomic<std::uintptr_t> key;  // 0 in an empty entry.
  std::atomic<const void*> value;
};

// dispatch/cache.h
struct Cache {
  std::atomic<const CacheEntry*> entries;
  std::atomic<std::uintptr_t> mask;
};

namespace class_flag {
enum : std::uintptr_t {
  // Derived from the class's methods by lifetime/traits.cpp. These are always up to date, so that a
  // retain or release never has to work them out.
  fast_counted = layout::flag::fast_counted,  // `counted`, and no debugging mode is watching.
  fast_pooled = layout::flag::fast_pooled,    // `fast_counted` and `pooled`.
  counted = 1U << 8,                          // Retain and release need no message.
  pooled = layout::flag::pooled,              // Autorelease needs no message.
  // Whatever count word an instance has lies before it, and nothing is watching.
  plain_word = layout::flag::plain_word,
  // These are dropped when the methods change, until they are next needed.
  // Disposal has no destructor to run and nothing unusual to do.
  fast_disposed = layout::flag::fast_disposed,
  trivial_init = layout::flag::trivial_init,  // -init needs no message.
  // Nonzero if an instance is a cell that needs only zeroing: its size in bytes.
  fast_size = layout::flag::fast_size,
  trivial_alloc = layout::flag::trivial_alloc,  // On a metaclass: +alloc needs no message.
  traits_known = layout::flag::traits_known,
  // The class, which is mostly a metaclass, has a resolver that may say yes.
  resolves_instance_methods = 1U << 25,
  resolves_class_methods = 1U << 26,
  // Instances have -allowsWeakReference, or -retainWeakReference.
  vets_weak_stores = 1U << 27,
  vets_weak_loads = 1U << 28,
  // `fast_counted`, and a weak load has nothing to ask.
  fast_loaded = layout::flag::fast_loaded,
  // An owner may use its instances' atomic properties in sequences (lifetime/ownable.h).
  fast_owned = layout::flag::fast_owned,
  derived =
      plain_word | fast_owned | fast_loaded | vets_weak_stores | vets_weak_loads | ((1U << 12) - 1),

  // Instances change threads, so they are counted atomically.
  born_shared = layout::flag::born_shared,
  // The runtime has both made and counted an instance, so each is known to have a count word.
  ownable = 1U << 30,
  // An object has been moved between this class and one that is not `fast_owned`.
  disowned = 1U << 31,
  immortal = 1U << 13,        // Instances have no count word: classes, protocols, some blocks.
  heap_block = 1U << 14,      // Instances are copied blocks.
  hidden = 1U << 15,          // Holds one object's own methods.
  ready = 1U << 16,           // +initialize has returned, here and in every superclass.
  instantiated = 1U << 17,    // The runtime has allocated an instance.
  placed = 1U << 18,          // objc_constructInstance() has made one, which has no count word.
  has_literals = 1U << 19,    // Some instances are string literals, which have none either.
  bare_block = 1U << 20,      // With `immortal`: blocks on the stack, or of another blocks runtime.
  has_histories = 1U << 23,   // diagnostics/history.h
  has_references = 1U << 24,  // One of the class's own ivars is strong or weak.
};
}  // namespace class_flag

}  // namespace baton

struct objc_class {
  static constexpr unsigned long meta_bit = 1;
  // While this is clear, a direct class method calls objc_send_initialize().
  static constexpr unsigned long initialized_bit = 1U << 8;

  Class isa;
  Class superclass;
  const char* name;
  long version;
  std::atomic<unsigned long> info;
  long instance_size;  // Emitted as minus the bytes that this class adds.
  baton::IvarList* ivars;
  baton::MethodList* methods;  // An EmittedMethodList until the class is linked.
  baton::Cache sends;
  std::atomic<std::uintptr_t> flags;
  std::atomic<IMP> dealloc;  // Dropped with the derived flags.
  Class* superclass_mirror;  // Where super sends compiled by GCC read the superclass, or null.
  baton::ProtocolList* protocols;
  baton::ClassState* state;
  long abi_version;
  baton::PropertyList* properties;

  bool is_meta() const { return (info.load(std::memory_order_relaxed) & meta_bit) != 0; }
  // Relaxed: a flag that guards other data has its own acquiring reader.
  bool has(std::uintptr_t flag) const {
    return (flags.load(std::memory_order_relaxed) & flag) != 0;
  }
  // Release, paired with such readers.
  void set(std::uintptr_t flag) { flags.fetch_or(flag, std::memory_order_release); }
  void clear(std::uintptr_t flag) { flags.fetch_and(~flag, std::memory_order_relaxed); }
};

static_assert(offsetof(objc_class, sends.entries) == BATON_CLASS_CACHE_ENTRIES);
static_assert(offsetof(objc_class, sends.mask) == BATON_CLASS_CACHE_MASK);
static_assert(offsetof(objc_class, state) == BATON_CLASS_STATE);
static_assert(sizeof(objc_class) == offsetof(objc_class, sends) + 9 * sizeof(void*));
static_assert(offsetof(baton::CacheEntry, key) == BATON_ENTRY_KEY);
static_assert(offsetof(baton::CacheEntry, value) == BATON_ENTRY_IMP);
static_assert(sizeof(baton::CacheEntry) == unsigned{BATON_ENTRY_SIZE});
