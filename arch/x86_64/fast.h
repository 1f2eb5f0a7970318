// What runtime/fast/ needs to know of x86-64 Linux.
#pragma once

#include <cstddef>

#include "../x86/sequences.h"
#include "abi/fast_layout.h"
#include "sniffer.h"

namespace baton::fast::port {

using Sniffer = x86_64::SystemVSniffer;
using Sequences = x86::Sequences;

// Reached through the segment register, which saves loading the thread pointer.
using Thread = layout::Thread [[clang::address_space(257)]];
[[gnu::always_inline]] inline Thread& thread_at(std::ptrdiff_t offset) {
  return *reinterpret_cast<Thread*>(offset);
}

}  // namespace baton::fast::port
