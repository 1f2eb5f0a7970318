// What runtime/fast/ needs to know of AArch64 Linux.
#pragma once

#include <cstddef>

#include "../no_sequences.h"
#include "abi/fast_layout.h"
#include "sniffer.h"

namespace baton::fast::port {

using Sniffer = aarch64::Sniffer;
using Sequences = NoSequences;

using Thread = layout::Thread;
[[gnu::always_inline]] inline Thread& thread_at(std::ptrdiff_t offset) {
  char* pointer = nullptr;
  // Read anew each time, because a fiber may have moved to another thread during a call.
  asm volatile("mrs %0, tpidr_el0" : "=r"(pointer));
  return *reinterpret_cast<Thread*>(pointer + offset);
}

}  // namespace baton::fast::port
