// What the runtime needs to know of RISC-V. arch/port.h explains each name.
#pragma once

#include <cstddef>

#include "../no_sequences.h"
#include "callers.h"
#include "sniffer.h"

namespace baton::cpu {

using Sniffer = riscv64::Sniffer;
using Callers = riscv64::Callers;
// The emulator that tests this port has none.
using Sequences = NoSequences;

// The runtime is reached by a jump.
inline const std::uint8_t* result_receiver(const std::uint8_t* return_address, const void*) {
  return return_address;
}

inline constexpr bool hidden_pointer_comes_first = true;
inline constexpr bool x87_returns_floating = false;

// A float needs all ones above it, so no register is zero at both widths.
inline constexpr bool has_one_zero = false;

inline constexpr bool counts_vector_arguments = false;

inline void prepare_messengers() {}

// The hint `pause`, which older processors ignore and older assemblers do not know by name.
inline void relax() { asm volatile(".insn i 0x0f, 0, x0, x0, 0x010"); }

}  // namespace baton::cpu
