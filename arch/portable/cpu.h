// What the runtime assumes of a CPU that has no port of its own.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "../no_sequences.h"
#include "no_sniffer.h"

namespace baton::cpu {

using Sniffer = portable::NoSniffer;
using Callers = portable::UnknownCallers;
using Sequences = NoSequences;

inline const std::uint8_t* result_receiver(const std::uint8_t* return_address, const void*) {
  return return_address;
}

// It may not, but where it does not, no argument is ever found out of its place.
inline constexpr bool hidden_pointer_comes_first = true;

inline constexpr bool x87_returns_floating = false;

inline constexpr bool has_one_zero = false;

inline constexpr bool counts_vector_arguments = false;

inline void prepare_messengers() {}

// Keeps a loop of these from being removed.
inline void relax() { std::atomic_signal_fence(std::memory_order_seq_cst); }

}  // namespace baton::cpu
