#include "classes/class_names.h"

#include <bit>
#include <utility>

#include "support/scope_exit.h"

namespace baton {
namespace {

// Locks: classes.
constinit Arena name_arena;
constinit std::size_t name_count = 0;
constinit std::size_t disposals = 0;  // Since the last collection.
// By the logarithm of their room for text, and linked as aliases are.
constinit ClassName* spare_names[33] = {};

constexpr std::size_t least_disposals = 64;

int room_bits(std::uint32_t length) { return 32 - std::countl_zero(length); }

// Readers start again if they have overlapped the life of the result.
auto begin_change() {
  detail::class_name_changes.fetch_add(1, std::memory_order_relaxed);
  std::atomic_thread_fence(std::memory_order_release);
  return ScopeExit([] { detail::class_name_changes.fetch_add(1, std::memory_order_release); });
}

ClassName& give_text(ClassName& name, char* room, Named named) {
  std::memcpy(room, named.text, named.length + 1);
  name.name = named.with_text(room);
  name.is_spare = false;
  detail::class_names.add(&name);
  return name;
}

}  // namespace

ClassName& make_class_name(const char* text) {
  BATON_ASSERT_HELD(locks.classes);
  const Named named = Named::of(text);
  if (ClassName* known = detail::class_names.find(named)) return *known;
  const int bits = room_bits(named.length);
  if (ClassName*& spare = spare_names[bits]) {
    const auto change = begin_change();
    ClassName& name = *std::exchange(spare, spare->older_alias);
    return give_text(name, const_cast<char*>(name.name.text), named);
  }
  void* memory =
      name_arena.allocate(sizeof(ClassName) + (std::size_t{1} << bits), alignof(ClassName));
  auto* name = new (memory) ClassName{};
  name->older = newest_class_name();
  give_text(*name, reinterpret_cast<char*>(name + 1), named);
  detail::newest_class_name.store(name, std::memory_order_release);
  ++name_count;
  return *name;
}

void collect_class_names() {
  BATON_ASSERT_HELD(locks.classes);
  // A race checker cannot know that a misled reader starts again.
  if (options.checkers.blind_to_assembly) return;
  if (++disposals < least_disposals + name_count / 4) return;
  disposals = 0;
  const auto change = begin_change();
  detail::class_names.clear();
  for (ClassName* name = newest_class_name(); name; name = name->older) {
    if (name->cls() || name->alias()) {
      detail::class_names.add(name);
    } else if (!std::exchange(name->is_spare, true)) {
      name->older_alias = std::exchange(spare_names[room_bits(name->name.length)], name);
    }
  }
}

}  // namespace baton
