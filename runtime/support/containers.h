// Library containers on the runtime's own memory, and a way to keep one in a global.
#pragma once

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <atomic>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "support/memory.h"

namespace baton {

// Avoids operator new: a program may replace it with code that sends messages, and it throws.
template <typename T>
struct Allocator {
  using value_type = T;
  Allocator() = default;
  template <typename Other>
  Allocator(const Allocator<Other>&) {}
  T* allocate(std::size_t count) { return static_cast<T*>(reallocate(nullptr, count, sizeof(T))); }
  void deallocate(T* memory, std::size_t) { std::free(memory); }
  bool operator==(const Allocator&) const { return true; }
};

// The tables keep the low bits of a hash, and the low bits of an address hardly vary.
struct AddressHash {
  std::size_t operator()(const void* address) const {
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    return static_cast<std::size_t>(
        (std::uint64_t{reinterpret_cast<std::uintptr_t>(address)} * golden_ratio) >> 32);
  }
};

template <typename T>
using Vector = std::vector<T, Allocator<T>>;

template <typename Key, typename Value, typename Hash = AddressHash, bool StoreHash = false>
using Map =
    tsl::robin_map<Key, Value, Hash, std::equal_to<>, Allocator<std::pair<Key, Value>>, StoreHash>;

template <typename Key>
using Set = tsl::robin_set<Key, AddressHash, std::equal_to<>, Allocator<Key>>;

// The names must outlive their entries.
template <typename Value>
using NameMap = Map<std::string_view, Value, std::hash<std::string_view>, true>;

// The value under `key`, or a zero.
template <typename Table, typename Key>
typename Table::mapped_type find_or_zero(const Table& table, const Key& key) {
  const auto entry = table.find(key);
  return entry == table.end() ? typename Table::mapped_type{} : entry->second;
}

// A global that is built on first use, under its user's lock, and never destroyed: classes load
// before static constructors run, and objects die after static destructors have.
template <typename T>
class Lazy {
 public:
  T& operator*() {
    if (!built_) [[unlikely]]
      build();
    return *std::launder(reinterpret_cast<T*>(storage_));
  }
  T* operator->() { return &**this; }

 private:
  [[gnu::noinline]] void build() {
    new (storage_) T();
    built_ = true;
  }

  alignas(T) unsigned char storage_[sizeof(T)]{};
  bool built_ = false;
};

// Puts a chain that starts at `node` in front of a list, beside other threads that do the same.
template <typename Node, typename Link>
void push_front(std::atomic<Node*>& head, Node* node, Link link_last_to) {
  Node* old = head.load(std::memory_order_relaxed);
  // Release, paired with the acquire of whoever takes from the list.
  do link_last_to(old);
  while (
      !head.compare_exchange_weak(old, node, std::memory_order_release, std::memory_order_relaxed));
}

// A list as the public "copy" functions return it, with a zero at the end. It is null if it is
// empty or if memory runs out.
template <typename T>
class CallerList {
 public:
  explicit CallerList(std::size_t expected = 0) {
    if (expected) grow_to(expected + 1);
  }

  void push_back(const T& item) {
    if (count_ + 1 >= capacity_ && !grow_to(std::max<std::size_t>(2 * capacity_, 8))) [[unlikely]]
      return;
    items_[count_++] = item;
  }

  // Adds what `convert` makes of each item. Without a test for room, the loop can be vectorised.
  template <typename Items, typename Convert = std::identity>
  void append(const Items& items, Convert convert = {}) {
    const std::size_t more = items.size();
    if (more == 0 || (count_ + more >= capacity_ && !grow_to(count_ + more + 1))) return;
    T* place = items_ + count_;
    for (auto& item : items) *place++ = convert(item);
    count_ += more;
  }

  bool contains(const T& item) const {
    return std::find(items_, items_ + count_, item) != items_ + count_;
  }

  T* hand_over(unsigned* out_count) {
    if (items_) items_[count_] = T{};
    if (out_count) *out_count = static_cast<unsigned>(count_);
    return items_;
  }

 private:
  [[gnu::always_inline]] bool grow_to(std::size_t capacity) {
    void* bigger = failed_  ? nullptr
                   : items_ ? std::realloc(items_, capacity * sizeof(T))
                            : std::malloc(capacity * sizeof(T));
    failed_ = !bigger;
    if (failed_) {
      std::free(items_);
      count_ = capacity = 0;
    }
    items_ = static_cast<T*>(bigger);
    capacity_ = capacity;
    return !failed_;
  }

  T* items_ = nullptr;
  std::size_t count_ = 0;
  std::size_t capacity_ = 0;
  bool failed_ = false;
};

}  // namespace baton
