// How the plugin's code for x86-64 makes a promise (docs/handoff.md).
#pragma once

#include "abi/promise.h"

// The promise to claim the result of the call just before, which stays in its register.
#define BATON_PROMISE(result) \
  asm volatile("test %1, %%eax" : "+a"(result) : "n"(baton::promise::x86_64_operand) : "memory")
