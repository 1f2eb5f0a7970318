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
inline constexpr bool x87_returns_long_double = false;

// Up to four vectors come back in registers, which size alone does not show. A forwarder that is
// given a hidden pointer unawares finds that out for itself.
constexpr bool returns_through_pointer(std::size_t size) { return size > 64; }

inline void prepare_messengers() {}

inline void relax() { asm volatile("yield"); }

}  // namespace baton::cpu
