// Library containers on the runtime's own memory, and a way to keep one in a global.
#pragma once

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <cstdint>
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

// A list as the public "copy" functions return it, with a zero at the end. It is null if it is
// empty or if memory runs out.
template <typename T>
class CallerList {
 public:
  void push_back(const T& item) {
    if (!failed_ && count_ + 1 >= capacity_) grow();
    if (failed_) return;
    items_[count_++] = item;
    items_[count_] = T{};
  }

  bool contains(const T& item) const { return std::count(items_, items_ + count_, item) != 0; }

  T* hand_over(unsigned* out_count) {
    if (out_count) *out_count = count_;
    return items_;
  }

 private:
  void grow() {
    capacity_ = std::max(2 * capacity_, 8U);
    void* bigger = std::realloc(items_, capacity_ * sizeof(T));
    failed_ = !bigger;
    if (failed_) {
      std::free(items_);
      count_ = 0;
    }
    items_ = static_cast<T*>(bigger);
  }

  T* items_ = nullptr;
  unsigned count_ = 0;
  unsigned capacity_ = 0;
  bool failed_ = false;
};

}  // namespace baton
