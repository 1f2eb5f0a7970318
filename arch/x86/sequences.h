// Restartable sequences for i386 and x86-64 Linux: a few tests, and then one store that takes
// effect only if no preemption, signal or process barrier has come since the first of them.
//
// A sequence that is abandoned is not tried again but gives false, like one whose test fails. So a
// debugger can step through it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../no_sequences.h"

// TSan cannot see the order that a sequence gives.
#if !defined(__linux__) || BATON_ATOMIC_COUNTS || __has_feature(thread_sanitizer)
namespace baton::x86 {
using Sequences = NoSequences;
}
#else

#ifdef BATON_DYNAMIC_TLS
#error "A sequence finds thread-local words at fixed offsets from the thread pointer."
#endif

// The kernel's descriptor. The place to which it sends an abandoned sequence must follow the
// signature that glibc has registered.
// clang-format off
#define BATON_SEQUENCE_DESCRIPTOR(address, abandoned)                                 \
  ".pushsection .data.rel.ro.baton_sequences, \"aw?\"\n .p2align 5\n 3: .long 0, 0\n" \
  address("1f") address("2f - 1f") address(abandoned) ".popsection\n"

#ifdef __x86_64__
#define BATON_SEQUENCE_SUFFIX "q"
#define BATON_SEQUENCE_LESS_BASE "sub %%fs:(%[base]), %[scratch]\n"
#define BATON_SEQUENCE_ADDRESS(value) ".quad " value "\n"
// Debuggers and unwinders must find that place inside the function, and the usual path should not
// have to jump over it. So it lies in the constant of an idle move: after the
// signature come `clc` and a jump to the `jae` at label 5.
#define BATON_SEQUENCE_BEGIN                                                          \
  BATON_SEQUENCE_DESCRIPTOR(BATON_SEQUENCE_ADDRESS, "4f + 6")                         \
  "4: movabs $0x0000ebf853053053 + ((5f - 4b - 9) << 48), %[scratch]\n"               \
  "lea 3b(%%rip), %[scratch]\n mov %[scratch], %%fs:(%[offset])\n 1:\n"
#else
#define BATON_SEQUENCE_SUFFIX "l"
#define BATON_SEQUENCE_LESS_BASE "sub %%gs:(%[base]), %[scratch]\n"
#define BATON_SEQUENCE_ADDRESS(value) ".long " value ", 0\n"
#define BATON_SEQUENCE_BEGIN                                                          \
  BATON_SEQUENCE_DESCRIPTOR(BATON_SEQUENCE_ADDRESS, "4f")                             \
  ".pushsection .text.unlikely.baton_sequences, \"ax?\"\n"                            \
  ".byte 0x0f, 0xb9, 0x3d\n .long 0x53053053\n 4: jmp %l[declined]\n .popsection\n"   \
  "call 0f\n 0: pop %[scratch]\n add $3b - 0b, %[scratch]\n"                          \
  "mov %[scratch], %%gs:(%[offset])\n 1:\n"
#endif
// clang-format on
#define BATON_SEQUENCE_END "2:"

namespace baton::x86 {

// x86 orders each load as an acquire and each store as a release.
struct Sequences {
  static constexpr bool exist = true;
  using Word = std::uintptr_t;

  // Two offsets from the thread pointer: of a word that another thread may change before it issues
  // a barrier, and the one that os::enable_sequences() gave.
  std::ptrdiff_t base;
  std::ptrdiff_t offset;

  // If `word - base` is at least `Low` and below `High`, adds `Amount` to the word.
  template <Word Low, Word High, std::intptr_t Amount>
  [[gnu::always_inline]] bool add_if_between(Word& word) const {
    Word scratch = 0;
    Word sum = 0;
    asm goto(BATON_SEQUENCE_BEGIN
             "mov %[word], %[scratch]\n"
             "lea %c[amount](%[scratch]), %[sum]\n" BATON_SEQUENCE_LESS_BASE
             ".if %c[low]\n sub %[low], %[scratch]\n .endif\n"
             "cmp %[span], %[scratch]\n"
             "5: jae %l[declined]\n"
             "mov %[sum], %[word]\n" BATON_SEQUENCE_END
             : [scratch] "=&r"(scratch), [sum] "=&r"(sum), [word] "+m"(word)
             : [base] "r"(base), [offset] "r"(offset), [low] "n"(Low), [span] "n"(High - Low),
               [amount] "n"(Amount)
             : "cc", "memory"
             : declined);
    return true;
  declined:
    return false;
  }

  // If `word - base` is below `High`, stores that with the bits of `pattern` set.
  template <Word High>
  [[gnu::always_inline]] bool rebase_if_below(Word& word, Word pattern) const {
    Word scratch = 0;
    asm goto(BATON_SEQUENCE_BEGIN "mov %[word], %[scratch]\n" BATON_SEQUENCE_LESS_BASE
                                  "cmp %[high], %[scratch]\n"
                                  "5: jae %l[declined]\n"
                                  "or %[pattern], %[scratch]\n"
                                  "mov %[scratch], %[word]\n" BATON_SEQUENCE_END
             : [scratch] "=&r"(scratch), [word] "+m"(word)
             : [base] "r"(base), [offset] "r"(offset), [high] "n"(High), [pattern] "re"(pattern)
             : "cc", "memory"
             : declined);
    return true;
  declined:
    return false;
  }

  // If `guard` and the word before the object in `place`, each less `base`, are below `High`, and
  // the object's class has `Flag` in the word at `FlagOffset`, adds `Amount` to the object's word
  // and gives the object. Otherwise null.
  template <Word High, std::intptr_t Amount, std::size_t FlagOffset, std::uint32_t Flag>
  [[gnu::always_inline]] void* add_through(const Word& guard, const void* place) const {
    Word scratch = 0;
    void* object = nullptr;
    asm goto(BATON_SEQUENCE_BEGIN "mov %[guard], %[scratch]\n" BATON_SEQUENCE_LESS_BASE
                                  "cmp %[high], %[scratch]\n"
                                  "5: jae %l[declined]\n"
                                  "mov %[place], %[object]\n"
                                  "test %[object], %[object]\n"
                                  "jz %l[declined]\n"
                                  "test %[small], %k[object]\n"
                                  "jnz %l[declined]\n"
                                  "mov (%[object]), %[scratch]\n"
                                  "testl %[flag], %c[flag_offset](%[scratch])\n"
                                  "jz %l[declined]\n"
                                  "mov -%c[size](%[object]), %[scratch]\n" BATON_SEQUENCE_LESS_BASE
                                  "cmp %[high], %[scratch]\n"
                                  "jae %l[declined]\n"
                                  "add" BATON_SEQUENCE_SUFFIX
                                  " %[amount], -%c[size](%[object])\n" BATON_SEQUENCE_END
             : [scratch] "=&r"(scratch), [object] "=&r"(object)
             : [guard] "m"(guard), [place] "m"(*static_cast<const Word*>(place)), [base] "r"(base),
               [offset] "r"(offset), [high] "n"(High), [amount] "n"(Amount), [flag] "n"(Flag),
               [flag_offset] "n"(FlagOffset), [size] "n"(sizeof(Word)),
               [small] "n"(sizeof(Word) == 8 ? 7 : 1)
             : "cc", "memory"
             : declined);
    __builtin_assume(object != nullptr);
    return object;
  declined:
    return nullptr;
  }

  // If `guard - base` is below `High`, swaps the pointers in `place` and `value`.
  template <Word High, typename Pointer>
  [[gnu::always_inline]] bool exchange_if_below(const Word& guard, Pointer& place,
                                                Pointer& value) const {
    Pointer scratch = nullptr;
    asm goto(BATON_SEQUENCE_BEGIN "mov %[guard], %[scratch]\n" BATON_SEQUENCE_LESS_BASE
                                  "cmp %[high], %[scratch]\n"
                                  "5: jae %l[declined]\n"
                                  "mov %[place], %[scratch]\n"
                                  "mov %[value], %[place]\n" BATON_SEQUENCE_END
             : [scratch] "=&r"(scratch), [place] "+m"(place)
             : [guard] "m"(guard), [value] "r"(value), [base] "r"(base), [offset] "r"(offset),
               [high] "n"(High)
             : "cc", "memory"
             : declined);
    value = scratch;
    return true;
  declined:
    return false;
  }

  // The offset for a word of this thread's own.
  static std::ptrdiff_t offset_of(const void* word) {
    return static_cast<const char*>(word) - static_cast<const char*>(__builtin_thread_pointer());
  }
};

}  // namespace baton::x86
#endif
