// The search of a cache on x86-64, for messengers.S and for fast_sends.h, which makes a string of
// it. runtime/abi/messengers.h describes it. Only r10 and r11 are free: on System V, al counts a
// variadic call's vector arguments. The local labels 1 to 4 are taken.
#include "abi/offsets.h"

#ifdef __ASSEMBLER__
#define BATON_R(name) %name
#else
#define BATON_R(name) %%name
#endif

// Looks `selector` up in the class in r10. On a hit, runs the rest of the arguments and enters the
// method.
#define BATON_JUMP_TO_CACHED(selector, miss, ...)                      \
  mov BATON_SELECTOR_KEY(selector), BATON_R(r11);                      \
  and BATON_CLASS_CACHE_MASK(BATON_R(r10)), BATON_R(r11d);             \
  add BATON_CLASS_CACHE_ENTRIES(BATON_R(r10)), BATON_R(r11);           \
  mov BATON_SELECTOR_KEY(selector), BATON_R(r10);                      \
2:                                                                     \
  cmp BATON_ENTRY_KEY(BATON_R(r11)), BATON_R(r10);                     \
  jne 3f;                                                              \
  __VA_ARGS__;                                                         \
  jmp *BATON_ENTRY_IMP(BATON_R(r11));                                  \
3:                                                                     \
  cmpq $(BATON_WRAP_KEY), BATON_ENTRY_KEY(BATON_R(r11));               \
  lea BATON_ENTRY_SIZE(BATON_R(r11)), BATON_R(r11);                    \
  ja 2b;                                                               \
  jb miss;                                                             \
  mov BATON_ENTRY_IMP - BATON_ENTRY_SIZE(BATON_R(r11)), BATON_R(r11);  \
  jmp 2b;

// A messenger, once a test has left the zero flag clear for a small object. For one of those, the
// rest of the arguments put the table of classes in r10; if it has none, this runs off its end.
#define BATON_SEND_BY_CLASS(receiver, selector, nil, miss, ...)        \
  jnz 4f;                                                              \
  test receiver, receiver;                                             \
  jz nil;                                                              \
  mov (receiver), BATON_R(r10);                                        \
1:                                                                     \
  BATON_JUMP_TO_CACHED(selector, miss, )                               \
4:                                                                     \
  __VA_ARGS__;                                                         \
  mov receiver, BATON_R(r11);                                          \
  and $(BATON_SMALL_OBJECT_MASK), BATON_R(r11d);                       \
  mov (BATON_R(r10), BATON_R(r11), BATON_WORD), BATON_R(r10);          \
  test BATON_R(r10), BATON_R(r10);                                     \
  jnz 1b;

// All but rax.
#define BATON_ZERO_OTHER_RESULTS                                       \
  xor BATON_R(edx), BATON_R(edx);                                      \
  xorps BATON_R(xmm0), BATON_R(xmm0);                                  \
  xorps BATON_R(xmm1), BATON_R(xmm1);
