// The search of a cache on AArch64, for messengers.S and for fast_sends.h, which makes a string of
// it. runtime/abi/messengers.h describes it. x9 to x17 are free. Methods are entered through x17,
// which their `bti c` accepts. The local labels 1 and 2 are taken.
#include "abi/offsets.h"

// Looks the selector up in the class in x16, and leaves its key in x9. On a hit, runs the rest of
// the arguments and enters the method.
//
// Each acquire is paired with a release in dispatch/cache.cpp. The mask's keeps the entries from
// being older, and so fewer, than the mask. The key's makes the IMP visible, and all that
// +initialize wrote. The IMP's does the same for a method that has replaced another.
#define BATON_JUMP_TO_CACHED(miss, ...)                    \
  ldr x9, [x1, BATON_SELECTOR_KEY];                        \
  add x10, x16, BATON_CLASS_CACHE_MASK;                    \
  ldar x10, [x10];                                         \
  ldr x16, [x16, BATON_CLASS_CACHE_ENTRIES];               \
  and x10, x10, x9;                                        \
  add x16, x16, x10;                                       \
1:                                                         \
  ldar x10, [x16];                                         \
  add x16, x16, BATON_ENTRY_IMP;                           \
  cmp x10, x9;                                             \
  b.ne 2f;                                                 \
  ldar x17, [x16];                                         \
  __VA_ARGS__;                                             \
  br x17;                                                  \
2:                                                         \
  add x16, x16, BATON_ENTRY_SIZE - BATON_ENTRY_IMP;        \
  cmp x10, BATON_WRAP_KEY;                                 \
  b.hi 1b;                                                 \
  b.lo miss;                                               \
  ldur x16, [x16, BATON_ENTRY_IMP - BATON_ENTRY_SIZE];     \
  b 1b;
