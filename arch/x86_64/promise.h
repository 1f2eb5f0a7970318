// How the plugin's code for x86-64 makes a promise (docs/handoff.md).
#pragma once

#include "abi/promise.h"

// The promise to claim the result of the call just before, which stays in its register. It is given
// as data, which no assembler pads, and which reads the same in either syntax.
#define BATON_PROMISE(result)                                                                      \
  asm volatile(".byte %c1; .long %c2"                                                              \
               : "+a"(result)                                                                      \
               : "n"(unsigned{baton::promise::x86_64_opcode}), "n"(baton::promise::x86_64_operand) \
               : "memory")
