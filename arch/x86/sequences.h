// Restartable sequences for i386 and x86-64 Linux: a few tests, and then one store that takes
// effect only if no preemption, signal or process barrier has come since the first of them.
//
// A sequence that is abandoned is not tried again but gives false, like one whose test fails. So a
// debugger can step through it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../no_sequences.h"

namespace baton::x86 {

inline constexpr std::ptrdiff_t sequence_signature = 0x53053053;

// For what os::find_sequence_word() gave. BATON_SEQUENCE_BEGIN adds the rest back.
constexpr std::ptrdiff_t sequence_offset_for(std::ptrdiff_t word) {
  return word - 4 - sequence_signature;
}

}  // namespace baton::x86

// TSan cannot see the order that a sequence gives.
#if !defined(__linux__) || BATON_ATOMIC_COUNTS || __has_feature(thread_sanitizer)
namespace baton::x86 {
// The plugin's code has sequences even where the library has none.
struct Sequences : NoSequences {
  static constexpr auto offset_for = sequence_offset_for;
};
}  // namespace baton::x86
#else

#ifdef BATON_DYNAMIC_TLS
#error "A sequence finds thread-local words at fixed offsets from the thread pointer."
#endif

// clang-format off
#ifdef __x86_64__
#define BATON_SEQUENCE_THREAD "%%fs"
#define BATON_SEQUENCE_SUFFIX "q"
#define BATON_SEQUENCE_ADDRESSES(start, size, abandoned) ".quad " start ", " size ", " abandoned
#define BATON_SEQUENCE_LOAD_DESCRIPTOR "lea 3b(%%rip), %[scratch]\n"
// A tool that rewrites machine code, such as llvm-bolt, would tear a sequence from its descriptor
// and its signature. It leaves a function alone that has a byte which is no instruction, such as
// the one that this jumps over.
#define BATON_SEQUENCE_KEEP_IN_PLACE() asm volatile(".byte 0xeb, 1, 0x06")
#else
#define BATON_SEQUENCE_THREAD "%%gs"
#define BATON_SEQUENCE_SUFFIX "l"
#define BATON_SEQUENCE_ADDRESSES(start, size, abandoned) \
  ".long " start ", 0, " size ", 0, " abandoned ", 0"
#define BATON_SEQUENCE_LOAD_DESCRIPTOR "call 6f\n 6: pop %[scratch]\n add $3b - 6b, %[scratch]\n"
#define BATON_SEQUENCE_KEEP_IN_PLACE() void()
#endif

// The kernel's descriptor has a section to itself, which a linker drops with the function.
//
// The first comparison serves twice. It finds the processor's number, which is negative if the
// thread is not registered and nothing would be abandoned. And the kernel sends an abandoned
// sequence into its constant, which is the code `clc; nopl (%eax)`, so that the jumps are taken. That
// place must follow the signature that glibc has registered: here, the displacement. Label 5 is the
// next `jae`, through which this one can be short.
#define BATON_SEQUENCE_BEGIN                                                                       \
  ".pushsection .data.rel.ro.baton_sequence.%=, \"aw?\"\n .p2align 5\n 3: .long 0, 0\n"            \
  BATON_SEQUENCE_ADDRESSES("1f", "2f - 1f", "4f - 4") "\n .popsection\n"                           \
  "cmpl $0x001f0ff8, " BATON_SEQUENCE_THREAD ":%c[signature](%[offset])\n"                         \
  "4: jae 5f\n"                                                                                    \
  BATON_SEQUENCE_LOAD_DESCRIPTOR                                                                   \
  "mov %[scratch], " BATON_SEQUENCE_THREAD ":%c[signature] + 4(%[offset])\n 1: "
#define BATON_SEQUENCE_END "2:"

#define BATON_SEQUENCE_LOAD_WORD(counted) "mov -%c[size](%[" counted "]), %[scratch]\n"
#define BATON_SEQUENCE_LESS_BASE "sub " BATON_SEQUENCE_THREAD ":(%[base]), %[scratch]\n"
#define BATON_SEQUENCE_NEED_BELOW(high) "cmp %[" high "], %[scratch]\n 5: jae %l[declined]\n"
#define BATON_SEQUENCE_ADD(counted) \
  "add" BATON_SEQUENCE_SUFFIX " %[amount], -%c[size](%[" counted "])\n"
#define BATON_SEQUENCE_NEED_OWNED(counted)                                                         \
  BATON_SEQUENCE_LOAD_WORD(counted) BATON_SEQUENCE_LESS_BASE BATON_SEQUENCE_NEED_BELOW("high")
#define BATON_SEQUENCE_NEED_FLAG(object, flag)                                                     \
  ".if %c[" flag "]\n mov (%[" object "]), %[scratch]\n"                                           \
  "testl %[" flag "], %c[flag_offset](%[scratch])\n jz %l[declined]\n .endif\n"

// The rest of an asm goto, after its own inputs, and of its function.
#define BATON_SEQUENCE_INPUTS(word)                                                                \
  [counted] "r"(&(word) + 1), [size] "n"(sizeof(Word)), [base] "r"(base), [offset] "r"(offset),    \
  [signature] "n"(sequence_signature) : "cc", "memory" : declined
#define BATON_SEQUENCE_OTHERWISE(result) declined: BATON_SEQUENCE_KEEP_IN_PLACE(); return result
// clang-format on

namespace baton::x86 {

// x86 orders each load as an acquire and each store as a release.
struct Sequences {
  static constexpr bool exist = true;
  using Word = std::uintptr_t;

  // From the thread pointer to a word that another thread may change before it issues a barrier.
  std::ptrdiff_t base;
  std::ptrdiff_t offset;  // From offset_for().

  static constexpr auto offset_for = sequence_offset_for;

  // clang-format off

  // If `word - base` is at least `Low` and below `High`, adds `Amount` to the word.
  // `IsAlone` is false if the caller has another sequence, which keeps the function in place.
  template <Word Low, Word High, std::intptr_t Amount, bool IsAlone = true>
  [[gnu::always_inline]] bool add_if_between(Word& word) const {
    Word scratch = 0;
    asm volatile goto(
        BATON_SEQUENCE_BEGIN
        BATON_SEQUENCE_LOAD_WORD("counted")
        BATON_SEQUENCE_LESS_BASE
        ".if %c[low]\n sub %[low], %[scratch]\n .endif\n"
        BATON_SEQUENCE_NEED_BELOW("span")
        BATON_SEQUENCE_ADD("counted")
        BATON_SEQUENCE_END
        : [scratch] "=&r"(scratch)
        : [low] "n"(Low), [span] "n"(High - Low), [amount] "n"(Amount),
          BATON_SEQUENCE_INPUTS(word));
    return true;
  declined:
    if (IsAlone) BATON_SEQUENCE_KEEP_IN_PLACE();
    return false;
  }

  // If `word - base` is below `High`, stores that with the bits of `pattern` set.
  template <Word High>
  [[gnu::always_inline]] bool rebase_if_below(Word& word, Word pattern) const {
    Word scratch = 0;
    asm volatile goto(
        BATON_SEQUENCE_BEGIN
        BATON_SEQUENCE_NEED_OWNED("counted")
        "or %[pattern], %[scratch]\n"
        "mov %[scratch], -%c[size](%[counted])\n"
        BATON_SEQUENCE_END
        : [scratch] "=&r"(scratch)
        : [high] "n"(High), [pattern] "re"(pattern), BATON_SEQUENCE_INPUTS(word));
    return true;
    BATON_SEQUENCE_OTHERWISE(false);
  }

  // In the next two, a class's flags are the word at `FlagOffset`. Unless `GuardFlag` is 0, `guard`
  // lies before an object, and is read only if that object's class has the flag. Only an object's
  // `place` may hold a small object.

  // If `guard` and the word before the object in `place`, each less `base`, are below `High`, and
  // the object's class has `Flag`, adds `Amount` to the object's word and gives the object.
  // Otherwise null.
  template <Word High, std::intptr_t Amount, std::size_t FlagOffset, Word GuardFlag, Word Flag>
  [[gnu::always_inline]] void* add_through(const Word& guard, const void* place) const {
    Word scratch = 0;
    void* object = nullptr;
    asm volatile goto(
        BATON_SEQUENCE_BEGIN
        BATON_SEQUENCE_NEED_FLAG("counted", "guard_flag")
        BATON_SEQUENCE_NEED_OWNED("counted")
        "mov %[place], %[object]\n"
        "test %[object], %[object]\n jz %l[declined]\n"
        ".if %c[guard_flag]\n test %[small], %k[object]\n jnz %l[declined]\n .endif\n"
        BATON_SEQUENCE_NEED_FLAG("object", "flag")
        BATON_SEQUENCE_NEED_OWNED("object")
        BATON_SEQUENCE_ADD("object")
        BATON_SEQUENCE_END
        : [scratch] "=&r"(scratch), [object] "=&r"(object)
        : [place] "m"(*static_cast<const Word*>(place)),
          [high] "n"(High), [amount] "n"(Amount), [flag] "n"(Flag),
          [guard_flag] "n"(GuardFlag), [flag_offset] "n"(FlagOffset),
          [small] "n"(sizeof(Word) == 8 ? 7 : 1), BATON_SEQUENCE_INPUTS(guard));
    __builtin_assume(object != nullptr);
    return object;
    BATON_SEQUENCE_OTHERWISE(nullptr);
  }

  // If `guard - base` is below `High`, swaps the pointers in `place` and `value`.
  template <Word High, std::size_t FlagOffset, Word GuardFlag, typename Pointer>
  [[gnu::always_inline]] bool exchange_if_below(const Word& guard, Pointer& place,
                                                Pointer& value) const {
    Pointer scratch = nullptr;
    asm volatile goto(
        BATON_SEQUENCE_BEGIN
        BATON_SEQUENCE_NEED_FLAG("counted", "guard_flag")
        BATON_SEQUENCE_NEED_OWNED("counted")
        "mov (%[place]), %[scratch]\n"
        "mov %[value], (%[place])\n"
        BATON_SEQUENCE_END
        : [scratch] "=&r"(scratch)
        : [place] "r"(&place), [value] "r"(value), [high] "n"(High), [guard_flag] "n"(GuardFlag),
          [flag_offset] "n"(FlagOffset), BATON_SEQUENCE_INPUTS(guard));
    value = scratch;
    return true;
    BATON_SEQUENCE_OTHERWISE(false);
  }

  // clang-format on

  // The offset for a word of this thread's own.
  static std::ptrdiff_t offset_of(const void* word) {
    return static_cast<const char*>(word) - static_cast<const char*>(__builtin_thread_pointer());
  }
};

}  // namespace baton::x86
#endif
