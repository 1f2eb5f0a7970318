#include "dispatch/cache_sharing.h"

#include "classes/member_lists.h"
#include "classes/methods.h"
#include "dispatch/guards.h"
#include "platform/pages.h"

namespace baton {

// Followed by a table.
struct TablePages {
  TablePages* older;
  std::size_t size;
};

namespace {

// Most programs never take this much, and so never share.
constexpr std::size_t bytes_before_sharing = std::size_t{2} << 20;
// Fewer would let a long run copy every method after all.
constexpr std::int32_t sends_before_copy = 8192;
// An ancestor that adds no more than this is passed over, so that its subclasses share with others.
constexpr std::size_t most_methods_between = 64;

// False if it was set.
bool exclude(CacheSharing& sharing, NameId name) {
  const std::uint32_t bit = 1U << name % 32;
  return !(sharing.own_names[name % CacheSharing::name_bits / 32].fetch_or(
               bit, std::memory_order_relaxed) &
           bit);
}

void exclude_own_names(CacheSharing& sharing, Class cls) {
  for (; cls != sharing.lender; cls = cls->superclass) {
    for (MethodList* list = cls->methods; list; list = list->next) {
      for (const objc_method& method : items(list)) exclude(sharing, name_of(method.selector));
    }
  }
}

void start_sharing(Class cls) {
  Class lender = cls->superclass;
  for (std::size_t between = 0; lender->superclass; lender = lender->superclass) {
    between += count_in_chain(lender->methods);
    if (between > most_methods_between) break;
  }
  auto* sharing = create<CacheSharing>();
  sharing->lender = lender;
  sharing->countdown.store(sends_before_copy, std::memory_order_relaxed);
  exclude_own_names(*sharing, cls);
  // A last release looks for this in the class's own cache.
  exclude(*sharing, name_dealloc);
  // Release, paired with the acquire in lender_for(), and with the messengers' dependent loads.
  cls->state->sharing.store(sharing, std::memory_order_release);
}

CacheSharing* sharing_of(Class cls) { return cls->state->sharing.load(std::memory_order_relaxed); }

// A signal handler may have interrupted malloc(), so a table that grows here takes whole pages.
void copy_send(Class cls, CacheSharing& sharing, std::uintptr_t key) {
  if (sharing.excludes(selector_key::name(key))) return;
  const void* code = live_value(sharing.lender->sends, key);
  if (!code) return;
  const CacheWriter writer{cls, cls->sends, cls->state->sends_used};
  CacheEntry* entry = nullptr;
  while (!(entry = writer.try_to_make_room(key))) {
    const std::size_t size = sizeof(TablePages) + writer.next_size();
    void* memory = os::map_pages(size);
    if (!memory) return;
    sharing.pages = new (memory) TablePages{sharing.pages, size};
    writer.grow_into(sharing.pages + 1);
  }
  fill_send(cls, *entry, key, {EntryState::live, code});
}

}  // namespace

void count_shared_send(Class cls, std::uintptr_t key) {
  CacheSharing& sharing = *sharing_of(cls);
  // A lookup function gets here each time, and more slowly than a messenger gets to its lender.
  const std::int32_t left = sharing.countdown.load(std::memory_order_relaxed) - 4;
  sharing.countdown.store(left < 0 ? sends_before_copy : left, std::memory_order_relaxed);
  if (left >= 0) return;
  if (const LockGuard guard{locks.classes, LockGuard::IfAvailable{0}}) copy_send(cls, sharing, key);
}

void consider_sharing(Class cls) {
  if (bytes_of_large_caches >= bytes_before_sharing && !sharing_of(cls) && cls->superclass &&
      cls->has(class_flag::ready)) {
    start_sharing(cls);
  }
}

bool stop_sharing_if_overridden(Class cls, NameId name) {
  CacheSharing* sharing = sharing_of(cls);
  if (!sharing || sharing->excludes(name)) return false;
  for (Class below = cls; below != sharing->lender; below = below->superclass) {
    if (find_own_method(below, name)) return exclude(*sharing, name);
  }
  return false;
}

void refresh_sharing(Class cls) {
  CacheSharing* sharing = sharing_of(cls);
  if (!sharing) return;
  if (cls->has(class_flag::ready) && descends_from(cls->superclass, sharing->lender))
    return exclude_own_names(*sharing, cls);
  // The lender is never looked at again, and so may be freed.
  for (auto& word : sharing->own_names) word.store(UINT32_MAX, std::memory_order_relaxed);
}

void end_sharing(Class cls) {
  CacheSharing* sharing = sharing_of(cls);
  while (sharing && sharing->pages) {
    TablePages* pages = std::exchange(sharing->pages, sharing->pages->older);
    os::unmap_pages(pages, pages->size);
  }
  destroy(sharing);
}

}  // namespace baton
