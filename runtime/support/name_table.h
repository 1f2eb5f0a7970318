// A table of things by name that is read without a lock.
#pragma once

#include <atomic>
#include <bit>
#include <cstdint>
#include <cstring>

#include "support/memory.h"

namespace baton {

struct Named {
  const char* text;
  std::uint32_t length;
  std::uint32_t hash;

  // Inline and a word at a time: std::hash alone takes as long as a whole lookup may.
  [[gnu::always_inline]] static Named of(const char* text) {
    const std::size_t length = length_of(text);
    std::uint64_t hash = length;
    for_each_word(length, [&](auto word_of) {
      hash = (std::rotl(hash, 29) ^ word_of(text)) * 0x9e3779b97f4a7c15;
    });
    hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15;
    return {text, static_cast<std::uint32_t>(length), static_cast<std::uint32_t>(hash >> 32)};
  }

  [[gnu::always_inline]] bool operator==(const Named& other) const {
    if (hash != other.hash || length != other.length) return false;
    std::uint64_t difference = 0;
    for_each_word(length, [&](auto word_of) { difference |= word_of(text) ^ word_of(other.text); });
    return difference == 0;
  }

  Named with_text(const char* copy) const { return {copy, length, hash}; }

 private:
  // Most names are too short for strlen() to be worth its call, above all when that is cold.
  [[gnu::always_inline]] static std::size_t length_of(const char* text) {
    constexpr std::size_t longest_by_hand = 12;
#pragma unroll
    for (std::size_t length = 0; length < longest_by_hand; ++length) {
      if (text[length] == '\0') return length;
    }
    return longest_by_hand + std::strlen(text + longest_by_hand);
  }

  template <typename Word>
  static std::uint64_t read(const char* place) {
    Word word = 0;
    std::memcpy(&word, place, sizeof word);
    return word;
  }

  // Gives `visit` readers that between them cover a text of this length, and stay inside it.
  template <typename Visit>
  [[gnu::always_inline]] static void for_each_word(std::size_t length, Visit visit) {
    if (length >= 8) {
      for (std::size_t at = 0; at + 8 < length; at += 8) {
        visit([at](const char* text) { return read<std::uint64_t>(text + at); });
      }
      visit([length](const char* text) { return read<std::uint64_t>(text + length - 8); });
    } else if (length >= 4) {
      visit([length](const char* text) {
        return read<std::uint32_t>(text) << 32 | read<std::uint32_t>(text + length - 4);
      });
    } else if (length > 0) {
      visit([length](const char* text) {
        return read<std::uint16_t>(text) << 8 | read<std::uint8_t>(text + length - 1);
      });
    }
  }
};

// `Node` has a member `Named name`, and lives for ever. Those who add share a lock of their own.
template <typename Node>
class NameTable {
 public:
  [[gnu::always_inline]] Node* find(Named wanted) const {
    // Acquires, paired with the releases in reserve() and place().
    const Buckets* buckets = buckets_.load(std::memory_order_acquire);
    if (!buckets) return nullptr;
    for (std::size_t i = wanted.hash;; ++i) {
      Node* node = buckets->at(i).load(std::memory_order_acquire);
      if (!node || node->name == wanted) return node;
    }
  }

  // Its name is not in the table.
  void add(Node* node) {
    reserve(1);
    place(*buckets_.load(std::memory_order_relaxed), node);
    ++count_;
  }

  // Until they are added again, a reader may miss any of the nodes.
  void clear() {
    const Buckets* buckets = buckets_.load(std::memory_order_relaxed);
    for (std::size_t i = 0; buckets && i <= buckets->mask; ++i)
      buckets->at(i).store(nullptr, std::memory_order_relaxed);
    count_ = 0;
  }

  // A reader may still be in the old buckets, so they are kept. Together they are smaller than the
  // new.
  void reserve(std::size_t more) {
    const Buckets* old = buckets_.load(std::memory_order_relaxed);
    if (old && 2 * (count_ + more) <= old->mask) return;
    const std::size_t capacity = std::bit_ceil(2 * (count_ + more) + least_capacity);
    auto* bigger =
        new (allocate(1, sizeof(Buckets) + capacity * sizeof(Node*))) Buckets{old, capacity - 1};
    for (std::size_t i = 0; old && i <= old->mask; ++i) {
      if (Node* node = old->at(i).load(std::memory_order_relaxed)) place(*bigger, node);
    }
    buckets_.store(bigger, std::memory_order_release);
  }

 private:
  static constexpr std::size_t least_capacity = 32;

  // Followed by the buckets themselves.
  struct Buckets {
    const Buckets* older;
    std::size_t mask;

    std::atomic<Node*>& at(std::size_t hash) const {
      return reinterpret_cast<std::atomic<Node*>*>(const_cast<Buckets*>(this) + 1)[hash & mask];
    }
  };

  static void place(const Buckets& buckets, Node* node) {
    std::size_t i = node->name.hash;
    while (buckets.at(i).load(std::memory_order_relaxed)) ++i;
    buckets.at(i).store(node, std::memory_order_release);
  }

  std::atomic<const Buckets*> buckets_{nullptr};
  std::size_t count_ = 0;
};

}  // namespace baton
