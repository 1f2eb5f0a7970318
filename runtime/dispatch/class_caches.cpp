#include "dispatch/class_caches.h"

#include "dispatch/forwarding.h"
#include "dispatch/guards.h"
#include "support/locks.h"

namespace baton {
namespace {

enum class Purpose { send, method, slot = has_messengers ? method + 1 : send };

constexpr Purpose all_purposes[] = {Purpose::send, Purpose::method, Purpose::slot};

CacheWriter writer_for(Class cls, Purpose purpose) {
  ClassState& state = *cls->state;
  return purpose == Purpose::send ? CacheWriter{cls, cls->sends, state.sends_used}
                                  : CacheWriter{cls, state.methods, state.methods_used};
}

std::uintptr_t entry_key(std::uintptr_t key, Purpose purpose) {
  return purpose == Purpose::slot ? key | slot_entry_bit : key;
}

EntryState state_for_send(Class cls, const FoundMethod& found) {
  // At each send, TSan must be told that +initialize came first, and ASan shown the receiver.
  if (is_mismatch(found) || options.checkers.blind_to_assembly) return EntryState::checked;
  return cls->has(class_flag::ready) ? EntryState::live : EntryState::provisional;
}

// A sender may be reading the code from it, and nothing else.
const objc_slot* renew_slot(Class cls, const void* old, const FoundMethod& found) {
  Method method = found.method;
  objc_slot* slot = as_old_slot(old ? old : own_memory(cls, sizeof(objc_slot)));
  atomic_word::store_relaxed(slot->types, method_getTypeEncoding(method));
  atomic_word::store_relaxed(slot->selector, method->selector);
  // Release, paired with the acquire in code_in(), or with the call through it.
  atomic_word::store_release(slot->method, code_for_send(found));
  return slot;
}

bool may_skip_lookup(const FoundMethod& found) {
  return !forwards_at_lookup(implementation_of(found.method)) &&
         (!found.passed_over || is_reported(found.passed_over));
}

void fill(Class cls, CacheEntry& entry, std::uintptr_t key, Purpose purpose,
          const FoundMethod& found) {
  Cached content;
  if (found && purpose == Purpose::method) {
    content = {EntryState::live, found.method};
  } else if (found && may_skip_lookup(found)) {
    content = {state_for_send(cls, found),
               purpose != Purpose::slot
                   ? reinterpret_cast<const void*>(code_for_send(found))
                   : renew_slot(cls, entry.value.load(std::memory_order_relaxed), found)};
  }
  if (purpose == Purpose::send) return fill_send(cls, entry, key, content);
  CacheWriter::fill(entry, entry_key(key, purpose), content);
}

void refresh(Class cls, CacheEntry& entry, std::uintptr_t key, Purpose purpose) {
  fill(cls, entry, key, purpose, find_method_for_key(cls, key, Locked::yes));
}

// The class whose cache is to have the key: the lender, unless the class has an entry already.
Class holder_for(Class cls, std::uintptr_t key, Purpose purpose) {
  const CacheWriter writer = writer_for(cls, purpose);
  if (writer.used >= entries_before_sharing) consider_sharing(cls);
  Class lender = lender_for(cls, key);
  return lender && !writer.find(entry_key(key, purpose)) ? lender : cls;
}

FoundMethod find_and_cache(Class cls, std::uintptr_t key, Purpose purpose) {
  const LockGuard guard(locks.classes, LockGuard::IfAvailable{});
  announce_acquire(&locks.classes);
  const FoundMethod found = find_method_for_key(cls, key, Locked{static_cast<bool>(guard)});
  if (guard && found) {
    Class holder = holder_for(cls, key, purpose);
    fill(holder, writer_for(holder, purpose).make_room(entry_key(key, purpose)), key, purpose,
         found);
  }
  if (guard && !found && !name_set_of(cls)) fill_name_set(cls);
  return found;
}

// The key and the purpose of each entry that is in use.
void for_each_entry(Class cls, auto visit) {
  for (const Purpose table : {Purpose::send, Purpose::method}) {
    for (CacheEntry& entry : writer_for(cls, table).entries()) {
      const std::uintptr_t key = entry.key.load(std::memory_order_relaxed) & ~entry_state_mask;
      if (key) visit(entry, key & ~slot_entry_bit, key & slot_entry_bit ? Purpose::slot : table);
    }
  }
}

// What the lender had cached for the class stays cached.
void copy_from_lender(Class cls, NameId name) {
  Class lender = cls->state->sharing.load(std::memory_order_relaxed)->lender;
  for_each_entry(lender, [=](const CacheEntry&, std::uintptr_t key, Purpose purpose) {
    if ((selector_key::name(key) ^ name) % CacheSharing::name_bits == 0)
      refresh(cls, writer_for(cls, purpose).make_room(entry_key(key, purpose)), key, purpose);
  });
}

}  // namespace

bool has_method_named_slow(Class cls, NameId name) {
  const LockGuard guard(locks.classes, LockGuard::IfAvailable{});
  if (!guard)
    return static_cast<bool>(find_method_for_key(cls, selector_key::make(name), Locked::no));
  if (!name_set_of(cls)) fill_name_set(cls);
  return name_set_of(cls)->contains(name);
}

FoundMethod find_and_cache_send(Class cls, std::uintptr_t key) {
  return find_and_cache(cls, key, Purpose::send);
}

Method find_and_cache_method(Class cls, std::uintptr_t key) {
  Class lender = lender_for(cls, key);
  const void* shared = lender ? live_value(lender->state->methods, key) : nullptr;
  return shared ? static_cast<Method>(const_cast<void*>(shared))
                : find_and_cache(cls, key, Purpose::method).method;
}

objc_slot* find_and_cache_slot(Class cls, std::uintptr_t key) {
  if (!find_and_cache(cls, key, Purpose::slot)) return nullptr;
  const Cached cached = cached_slot_entry(cls, key);
  return cached.state == EntryState::stale ? nullptr : as_old_slot(cached.value);
}

void refresh_cached_name(Class cls, NameId name) {
  BATON_ASSERT_HELD(locks.classes);
  add_to_name_set(cls, name);
  if (stop_sharing_if_overridden(cls, name)) copy_from_lender(cls, name);
  for (const Purpose purpose : std::span(all_purposes).first(has_messengers ? 3 : 2)) {
    const CacheWriter writer = writer_for(cls, purpose);
    if (writer.used == 0) continue;
    for (std::uint32_t variant = variant_count(name) + 1; variant-- > 0;) {
      const std::uintptr_t key = selector_key::make(name, variant);
      if (CacheEntry* entry = writer.find(entry_key(key, purpose)))
        refresh(cls, *entry, key, purpose);
    }
  }
}

void suspend_cached_sends(Class cls, NameId name) {
  const CacheWriter writer = writer_for(cls, Purpose::send);
  for (std::uint32_t variant = variant_count(name) + 1; writer.used != 0 && variant-- > 0;) {
    const std::uintptr_t key = selector_key::make(name, variant);
    if (CacheEntry* entry = writer.find(key)) fill_send(cls, *entry, key, {});
  }
}

void forget_caches(Class cls) {
  for (const CacheEntry& entry : writer_for(cls, Purpose::send).entries()) leave_guard(cls, entry);
  end_sharing(cls);
}

void refresh_cached_methods(Class cls) {
  BATON_ASSERT_HELD(locks.classes);
  if (name_set_of(cls)) fill_name_set(cls);
  refresh_sharing(cls);
  for_each_entry(cls, [cls](CacheEntry& entry, std::uintptr_t key, Purpose purpose) {
    refresh(cls, entry, key, purpose);
  });
}

}  // namespace baton
