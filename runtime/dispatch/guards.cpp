#include "dispatch/guards.h"

#include "support/atomic_word.h"
#include "support/containers.h"
#include "support/locks.h"

namespace baton {
namespace {

template <typename Target>
Target* target_of(const layout::GuardedMethod& method, std::int32_t distance) {
  return reinterpret_cast<Target*>(reinterpret_cast<std::intptr_t>(&method) + distance);
}

struct Guarded {
  const layout::GuardedMethod* method;
  const Guarded* next;  // With the same code, as a linker that folds equal functions leaves them.
};
constinit Lazy<Map<const void*, const Guarded*>> by_code;

// The class's place in the guard of the entry's method, or null.
Class* place_in_guard(Class cls, const CacheEntry& entry) {
  BATON_ASSERT_HELD(locks.classes);
  if (by_code->empty() || !entry.key.load(std::memory_order_relaxed)) return nullptr;
  const Guarded* guarded = find_or_zero(*by_code, entry.value.load(std::memory_order_relaxed));
  for (; guarded; guarded = guarded->next) {
    const layout::GuardedMethod& method = *guarded->method;
    // The key of an entry that is not live equals no selector's.
    if (target_of<objc_selector>(method, method.selector)->key !=
        entry.key.load(std::memory_order_relaxed))
      continue;
    return target_of<Class>(method, method.guard) +
           (reinterpret_cast<std::uintptr_t>(cls) & method.mask) / sizeof cls;
  }
  return nullptr;
}

}  // namespace

void add_guards(std::span<const layout::GuardedMethod> methods) {
  BATON_ASSERT_HELD(locks.classes);
  Guarded* fresh = allocate_array<Guarded>(methods.size());
  for (const layout::GuardedMethod& method : methods) {
    *fresh = {&method, std::exchange((*by_code)[target_of<void>(method, method.code)], fresh)};
    ++fresh;
  }
}

void leave_guard(Class cls, const CacheEntry& entry) {
  Class* place = place_in_guard(cls, entry);
  if (place && *place == cls) atomic_word::store_relaxed(*place, nullptr);
}

void fill_send(Class cls, CacheEntry& entry, std::uintptr_t key, Cached content) {
  leave_guard(cls, entry);
  CacheWriter::fill(entry, key, content);
  Class* place = place_in_guard(cls, entry);
  // Release, paired with the acquire in fast::holds(): what +initialize wrote.
  if (place && !*place) atomic_word::store_release(*place, cls);
}

}  // namespace baton
