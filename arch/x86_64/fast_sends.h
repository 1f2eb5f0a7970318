// Sends outside the runtime's library, on x86-64 Linux.
#pragma once

#include "abi/fast_layout.h"
#include "probe.inc"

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
// otherwise jumps to the runtime's. While the link is closed, its gate refuses every receiver.
// clang-format off
#define BATON_MESSENGER(link, receiver, selector, runtimes, ...)                                 \
  asm(BATON_AS_TEXT(                                                                             \
        test receiver, %[gate];                                                                  \
        BATON_SEND_BY_CLASS(receiver, selector, 6f, 5f,                                          \
          cmpq $(BATON_SMALL_OBJECT_MASK), %[gate]; jne 5f; mov %[classes], %%r10)               \
        5: jmp *runtimes@GOTPCREL(%%rip);                                                        \
        6: __VA_ARGS__; ret)                                                                     \
      :                                                                                          \
      : [gate] "m"((link).gate), [classes] "m"((link).small_object_classes))

#define BATON_SEND(link)                                                                         \
  BATON_MESSENGER(link, %%rdi, %%rsi, objc_msgSend, xor %%eax, %%eax; BATON_ZERO_OTHER_RESULTS)
#define BATON_SEND_STRET(link)                                                                   \
  BATON_MESSENGER(link, %%rsi, %%rdx, objc_msgSend_stret, mov %%rdi, %%rax)
// clang-format on
