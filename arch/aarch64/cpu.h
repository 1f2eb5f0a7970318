// What the runtime needs to know of AArch64.
#pragma once

#include <cstddef>

#include "../no_sequences.h"
#include "callers.h"
#include "sniffer.h"

namespace baton::cpu {

using Sniffer = aarch64::Sniffer;
using Callers = aarch64::Callers;
// The emulator that tests this port has none.
using Sequences = NoSequences;

// The code that gets the result of the runtime function with this return address and frame. Its
// caller reaches it by a jump, so that is where it returns to.
inline const std::uint8_t* result_receiver(const std::uint8_t* return_address, const void*) {
  return return_address;
}

// Whether the place for a large result is passed before the receiver, and moves the arguments
// along.
inline constexpr bool hidden_pointer_comes_first = false;

// Whether a float or a double is left on the x87 stack.
inline constexpr bool x87_returns_floating = false;

inline constexpr bool has_one_zero = true;

inline constexpr bool counts_vector_arguments = false;

// Runs once, before the first message.
inline void prepare_messengers() {}

inline void relax() { asm volatile("yield"); }

}  // namespace baton::cpu

// The body of a naked function of one argument that passes its return address as a second.
// __builtin_return_address() would cost a stack frame, because it strips x30 in place.
#define BATON_JUMP_WITH_RETURN_ADDRESS(function) asm("mov x1, x30\n b %0" : : "S"(function))
