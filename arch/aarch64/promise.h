// How the plugin's code for AArch64 makes a promise (docs/handoff.md).
#pragma once

#include "abi/promise.h"

// The promise to claim the result of the call just before, which stays in its register.
#define BATON_PROMISE(result)                                                                     \
  do {                                                                                            \
    register auto* kept asm("x0") = (result);                                                     \
    asm volatile(".inst %c1" : "+r"(kept) : "n"(baton::promise::aarch64_instruction) : "memory"); \
    (result) = kept;                                                                              \
  } while (false)
