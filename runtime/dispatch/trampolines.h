// Code that calls a block as a method. trampolines.cpp copies it from an assembly port's templates;
// arch/portable/ has a version for CPUs without those. Locks: each takes `trampolines`.
#pragma once

#include "abi/block.h"
#include "support/report.h"

namespace baton {

// Whether a trampoline passes on all that a block or a method with these types takes and gives.
bool trampoline_suits(const char* types);
// Null if there is none to be had, for this reason.
const void* take_trampoline(const Block& block);
extern const char* const why_no_trampoline;

// Has a trampoline in use call `stand_in` until it is freed. It keeps its block.
void divert_trampoline(const void* code, const Block& stand_in);

// Both give the trampoline's block, or null if `code` is no trampoline in use.
const Block* block_of_trampoline(const void* code);
const Block* free_trampoline(const void* code);

[[noreturn]] inline void report_removed_block() {
  fatal("an IMP is called after imp_removeBlock() has freed it");
}

// What a free trampoline holds.
inline constinit const Block removed_block{nullptr, 0, 0, report_removed_block, nullptr};

}  // namespace baton
