// Atomic access to words and pointers whose C layout an ABI fixes.
#pragma once

#define AO_REQUIRE_CAS
#include <atomic_ops.h>

#include <bit>
#include <type_traits>

namespace baton::atomic_word {

template <typename T>
concept Word = sizeof(T) == sizeof(AO_t) && std::is_trivially_copyable_v<T>;

template <Word T>
volatile AO_t* raw(const T& word) {
  return reinterpret_cast<volatile AO_t*>(const_cast<T*>(&word));
}

template <Word T>
T load_relaxed(const T& word) {
  return std::bit_cast<T>(AO_load(raw(word)));
}

template <Word T>
T load_acquire(const T& word) {
  return std::bit_cast<T>(AO_load_acquire(raw(word)));
}

template <Word T>
void store_relaxed(T& word, std::type_identity_t<T> value) {
  AO_store(raw(word), std::bit_cast<AO_t>(value));
}

template <Word T>
void store_release(T& word, std::type_identity_t<T> value) {
  AO_store_release(raw(word), std::bit_cast<AO_t>(value));
}

// The two additions return the old value.
template <Word T>
T add_relaxed(T& word, AO_t amount) {
  return std::bit_cast<T>(AO_fetch_and_add(raw(word), amount));
}

template <Word T>
T add_release(T& word, AO_t amount) {
  return std::bit_cast<T>(AO_fetch_and_add_release(raw(word), amount));
}

// These two are sequentially consistent, which libatomic_ops has no words for.
template <Word T>
T load_ordered(const T& word) {
  return std::bit_cast<T>(__atomic_load_n(raw(word), __ATOMIC_SEQ_CST));
}

template <Word T>
T exchange(T& word, std::type_identity_t<T> value) {
  return std::bit_cast<T>(
      __atomic_exchange_n(raw(word), std::bit_cast<AO_t>(value), __ATOMIC_SEQ_CST));
}

// Both acquires and releases.
template <Word T>
bool compare_and_swap(T& word, std::type_identity_t<T> expected, std::type_identity_t<T> desired) {
  return AO_compare_and_swap_full(raw(word), std::bit_cast<AO_t>(expected),
                                  std::bit_cast<AO_t>(desired)) != 0;
}

}  // namespace baton::atomic_word
