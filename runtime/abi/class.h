// A class as clang emits it. The fields that clang leaves zero for the runtime are named by use.
#pragma once

#include <objc/runtime.h>

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "abi/members.h"
#include "abi/offsets.h"

namespace baton {

struct ClassState;

struct CacheEntry {
  std::atomic<std::uintptr_t> key;  // 0 in an empty entry.
  std::atomic<IMP> imp;
};

namespace class_flag {
enum : std::uintptr_t {
  // Derived from the class's methods by lifetime/traits.cpp, and dropped when those change.
  fast_counted = 1U << 0,   // `counted`, and no debugging mode is watching.
  fast_pooled = 1U << 1,    // `pooled`, likewise.
  fast_disposed = 1U << 2,  // Disposal has no destructor to run and nothing unusual to do.
  trivial_init = 1U << 3,   // -init needs no message.
  // Nonzero if an instance is a cached block that needs only zeroing: its size in bytes.
  fast_size = 0xfU << 4,
  counted = 1U << 8,         // Retain and release need no message.
  pooled = 1U << 9,          // Autorelease needs no message.
  trivial_alloc = 1U << 10,  // On a metaclass: +alloc needs no message.
  traits_known = 1U << 11,
  derived = (1U << 12) - 1,

  born_shared = 1U << 12,   // Instances change threads, so they are counted atomically.
  immortal = 1U << 13,      // Instances have no count word: classes, constant strings, some blocks.
  heap_block = 1U << 14,    // Instances are copied blocks.
  hidden = 1U << 15,        // Holds one object's own methods.
  ready = 1U << 16,         // +initialize has returned, here and in every superclass.
  instantiated = 1U << 17,  // The runtime has allocated an instance.
  placed = 1U << 18,        // objc_constructInstance() has made one, which has no count word.
};
}  // namespace class_flag

}  // namespace baton

struct objc_class {
  static constexpr unsigned long meta_bit = 1;

  Class isa;
  Class superclass;
  const char* name;
  long version;
  unsigned long info;
  long instance_size;  // Emitted as minus the bytes that this class adds.
  baton::IvarList* ivars;
  baton::MethodList* methods;
  std::atomic<const baton::CacheEntry*> cache_entries;
  std::atomic<std::uintptr_t> cache_mask;
  std::atomic<std::uintptr_t> flags;
  std::atomic<IMP> dealloc;  // Dropped with the derived flags.
  Class* superclass_mirror;  // Where super sends compiled by GCC read the superclass, or null.
  baton::ProtocolList* protocols;
  baton::ClassState* state;
  long abi_version;
  baton::PropertyList* properties;

  bool is_meta() const { return (info & meta_bit) != 0; }
  // Relaxed: a flag that guards other data has its own acquiring reader.
  bool has(std::uintptr_t flag) const {
    return (flags.load(std::memory_order_relaxed) & flag) != 0;
  }
  // Release, paired with such readers.
  void set(std::uintptr_t flag) { flags.fetch_or(flag, std::memory_order_release); }
  void clear(std::uintptr_t flag) { flags.fetch_and(~flag, std::memory_order_relaxed); }
};

static_assert(offsetof(objc_class, cache_entries) == BATON_CLASS_CACHE_ENTRIES);
static_assert(offsetof(objc_class, cache_mask) == BATON_CLASS_CACHE_MASK);
static_assert(sizeof(objc_class) == offsetof(objc_class, cache_entries) + 9 * sizeof(void*));
static_assert(offsetof(baton::CacheEntry, key) == BATON_ENTRY_KEY);
static_assert(offsetof(baton::CacheEntry, imp) == BATON_ENTRY_IMP);
static_assert(sizeof(baton::CacheEntry) == unsigned{BATON_ENTRY_SIZE});
