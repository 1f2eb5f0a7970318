// What the runtime needs to know of 32-bit ARM. arch/port.h explains each name.
#pragma once

#include <cstddef>

#include "../no_sequences.h"
#include "callers.h"
#include "sniffer.h"

namespace baton::cpu {

using Sniffer = arm::Sniffer;
using Callers = arm::Callers;
// The emulator that tests this port has none.
using Sequences = NoSequences;

// The runtime is reached by a jump.
inline const std::uint8_t* result_receiver(const std::uint8_t* return_address, const void*) {
  return return_address;
}

inline constexpr bool hidden_pointer_comes_first = true;
inline constexpr bool x87_returns_floating = false;

inline constexpr bool has_one_zero = true;

inline constexpr bool counts_vector_arguments = false;

inline void prepare_messengers() {}

inline void relax() { asm volatile("yield"); }

}  // namespace baton::cpu
