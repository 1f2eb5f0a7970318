// Sends outside the runtime's library, on AArch64 Linux.
#pragma once

#include "probe.inc"

// The body of a naked function that is a messenger for as long as the cache has the answer, and
// otherwise jumps to the runtime's. Acquire, paired with the release in loader/fast_link.cpp.
// clang-format off
#define BATON_MESSENGER(link, runtimes)                                                          \
  asm(BATON_AS_TEXT(                                                                             \
        adrp x9, %[gate]; add x9, x9, :lo12:%[gate]; ldar x9, [x9];                              \
        tst x0, x9; ccmp x0, 0, 4, eq; b.eq 3f;                                                  \
        ldr x16, [x0];                                                                           \
        BATON_JUMP_TO_CACHED(3f, )                                                               \
        3: b runtimes)                                                                           \
      :                                                                                          \
      : [gate] "S"(&(link).gate))
// clang-format on
#define BATON_SEND(link) BATON_MESSENGER(link, objc_msgSend)
#define BATON_SEND_STRET(link) BATON_MESSENGER(link, objc_msgSend_stret)
