// Sends outside the runtime's library, on x86-64 Linux.
#pragma once

#include <cstddef>

#include "abi/fast_layout.h"

namespace baton::fast::port {

// Tests of a guard, with short jumps that share one long one. The first test is for nil and for
// small objects at once.
#define BATON_LOAD_CLASS                                                           \
  "lea -8(%[receiver]), %[cls]\n rol %[cls]\n test %[refused], %b[cls]\n jnz 1f\n" \
  "mov (%[receiver]), %[cls]\n"
inline constexpr unsigned refused_bits = layout::small_object_bits << 1 | 1;

[[gnu::always_inline]] inline bool passes_narrow(layout::Class* const* guard,
                                                 const void* receiver) {
  layout::Word cls = 0;
  asm goto(BATON_LOAD_CLASS "cmp %[cls], %[guard]\n 1: jne %l[fails]"
           : [cls] "=&r"(cls)
           : [receiver] "r"(receiver), [guard] "m"(*guard), [refused] "n"(refused_bits)
           : "cc", "memory"
           : fails);
  return true;
fails:
  return false;
}

[[gnu::always_inline]] inline bool passes_wide(layout::Class* const* guard, const void* receiver) {
  static_assert(layout::wide_guard_mask == 0xff);
  layout::Word cls = 0;
  layout::Word offset = 0;
  asm goto(BATON_LOAD_CLASS
           "movzbl %b[cls], %k[offset]\n cmp %[cls], (%[guard], %[offset])\n 1: jne %l[fails]"
           : [cls] "=&r"(cls), [offset] "=&r"(offset)
           : [receiver] "r"(receiver), [guard] "r"(guard), [refused] "n"(refused_bits)
           : "cc", "memory"
           : fails);
  return true;
fails:
  return false;
}

}  // namespace baton::fast::port

// The body of a naked function that is a messenger for as long as the cache has the answer, and
// otherwise jumps to the runtime's. Only r10 and r11 are free.
// clang-format off
#define BATON_MESSENGER(link, receiver, selector, nil_result, runtimes)                          \
  asm("test %%" receiver ", %[gate]\n jnz 4f\n"                                                  \
      "test %%" receiver ", %%" receiver "\n jz 6f\n"                                            \
      "mov (%%" receiver "), %%r10\n"                                                            \
      "1: mov (%%" selector "), %%r11\n and %c[mask](%%r10), %%r11d\n"                           \
      "add %c[entries](%%r10), %%r11\n mov (%%" selector "), %%r10\n"                            \
      "2: cmp (%%r11), %%r10\n jne 3f\n"                                                         \
      "jmp *%c[code](%%r11)\n"                                                                   \
      "3: cmpq %[wrap], (%%r11)\n lea %c[step](%%r11), %%r11\n ja 2b\n jb 5f\n"                  \
      "mov %c[code] - %c[step](%%r11), %%r11\n jmp 2b\n"                                         \
      "4: cmpq %[small], %[gate]\n jne 5f\n"                                                     \
      "mov %%" receiver ", %%r11\n and %[small], %%r11d\n mov %[classes], %%r10\n"               \
      "mov (%%r10, %%r11, 8), %%r10\n test %%r10, %%r10\n jnz 1b\n"                              \
      "5: jmp *" runtimes "@GOTPCREL(%%rip)\n"                                                   \
      "6:" nil_result "\n ret"                                                                   \
      :                                                                                          \
      : [gate] "m"((link).gate), [classes] "m"((link).small_object_classes),                     \
        [mask] "n"(offsetof(baton::layout::Class, mask)),                                        \
        [entries] "n"(offsetof(baton::layout::Class, entries)),                                  \
        [code] "n"(offsetof(baton::layout::CacheEntry, code)),                                   \
        [step] "n"(sizeof(baton::layout::CacheEntry)), [wrap] "n"(baton::layout::wrap_key),      \
        [small] "n"(baton::layout::small_object_bits))

#define BATON_SEND(link)                                                                         \
  BATON_MESSENGER(link, "rdi", "rsi",                                                            \
                  "xor %%eax, %%eax\n xor %%edx, %%edx\n xorps %%xmm0, %%xmm0\n"                 \
                  "xorps %%xmm1, %%xmm1", "objc_msgSend")
#define BATON_SEND_STRET(link)                                                                   \
  BATON_MESSENGER(link, "rsi", "rdx", "mov %%rdi, %%rax", "objc_msgSend_stret")
// clang-format on
