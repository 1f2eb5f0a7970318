// Sends outside the runtime's library, on AArch64 Linux.
#pragma once

#include <cstddef>

#include "abi/fast_layout.h"

// The body of a naked function that is a messenger for as long as the cache has the answer, and
// otherwise jumps to the runtime's. messengers.S explains the acquires.
// clang-format off
#define BATON_MESSENGER(link, runtimes)                                                          \
  asm("adrp x9, %[gate]\n add x9, x9, :lo12:%[gate]\n ldar x9, [x9]\n"                           \
      "tst x0, x9\n ccmp x0, 0, 4, eq\n b.eq 3f\n"                                               \
      "ldr x16, [x0]\n ldr x9, [x1]\n add x10, x16, %[mask]\n ldar x10, [x10]\n"                 \
      "ldr x16, [x16, %[entries]]\n and x10, x10, x9\n add x16, x16, x10\n"                      \
      "1: ldar x10, [x16]\n add x16, x16, %[code]\n cmp x10, x9\n b.ne 2f\n"                     \
      "ldar x17, [x16]\n br x17\n"                                                               \
      "2: add x16, x16, %[step] - %[code]\n cmp x10, %[wrap]\n b.hi 1b\n b.lo 3f\n"              \
      "ldur x16, [x16, %[code] - %[step]]\n b 1b\n"                                              \
      "3: b " runtimes                                                                           \
      :                                                                                          \
      : [gate] "S"(&(link).gate), [mask] "n"(offsetof(baton::layout::Class, mask)),              \
        [entries] "n"(offsetof(baton::layout::Class, entries)),                                  \
        [code] "n"(offsetof(baton::layout::CacheEntry, code)),                                   \
        [step] "n"(sizeof(baton::layout::CacheEntry)), [wrap] "n"(baton::layout::wrap_key))
// clang-format on
#define BATON_SEND(link) BATON_MESSENGER(link, "objc_msgSend")
#define BATON_SEND_STRET(link) BATON_MESSENGER(link, "objc_msgSend_stret")
