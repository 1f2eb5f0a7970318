// What the runtime needs to know of x86-64.
#pragma once

#include <cstddef>

#include "../x86/callers.h"
#include "../x86/sequences.h"
#include "sniffer.h"

namespace baton::cpu {

#ifdef _WIN32
using Sniffer = x86_64::Win64Sniffer;
using Callers = x86::Win64Callers;
#else
using Sniffer = x86_64::SystemVSniffer;
using Callers = x86::SystemVCallers;
#endif

using Sequences = x86::Sequences;

// The code that gets the result of the runtime function with this return address and frame. Its
// caller reaches it by a jump, so that is where it returns to.
inline const std::uint8_t* result_receiver(const std::uint8_t* return_address, const void*) {
  return return_address;
}

// Whether the place for a large result is passed before the receiver, and moves the arguments
// along.
inline constexpr bool hidden_pointer_comes_first = true;

// Whether a float or a double is left on the x87 stack.
inline constexpr bool x87_returns_floating = false;

inline constexpr bool has_one_zero = true;

inline constexpr bool counts_vector_arguments = true;

// Runs once, before the first message.
void prepare_messengers();

inline void relax() { __builtin_ia32_pause(); }

}  // namespace baton::cpu
