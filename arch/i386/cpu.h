// What the runtime needs to know of i386.
#pragma once

#include <cstddef>

#include "../x86/callers.h"
#include "../x86/sequences.h"
#include "sniffer.h"

namespace baton::cpu {

using Sniffer = x86_32::Sniffer;
using Callers = x86::I386Callers<>;

using Sequences = x86::Sequences;

// The code that gets the result of the runtime function with this return address and frame.
[[gnu::noinline]] inline const std::uint8_t* result_receiver(const std::uint8_t* return_address,
                                                             const void* frame) {
  // A frame starts with the caller's ebp and the return address.
  const auto* words = static_cast<const std::uintptr_t*>(frame);
  const x86::Frame caller{.sp = reinterpret_cast<std::uintptr_t>(words + 2), .bp = words[0]};
  return x86::skip_epilogues<false>(return_address, caller, x86::read_word);
}

// Whether the place for a large result is passed before the receiver, and moves the arguments
// along.
inline constexpr bool hidden_pointer_comes_first = true;

// Whether a float or a double is left on the x87 stack.
inline constexpr bool x87_returns_floating = true;

inline constexpr bool has_one_zero = true;

inline constexpr bool counts_vector_arguments = false;

// Runs once, before the first message.
void prepare_messengers();

inline void relax() { asm volatile("pause"); }

}  // namespace baton::cpu
