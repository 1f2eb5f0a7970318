// Tells the messengers' miss path how to save the vector registers.
#include "vector_state.h"

#include <cpuid.h>

#include <cstdint>

#include "cpu.h"

extern "C" {
constinit std::uint8_t baton_vector_support = BATON_VECTORS_SSE;
}

namespace baton::cpu {

void prepare_messengers() {
  constexpr unsigned avx_state = 0x6, avx512_state = 0xe6, tracks_use = 1U << 2;
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  __cpuid(1, eax, ebx, ecx, edx);
  if (!(ecx & bit_OSXSAVE) || !(ecx & bit_AVX)) return;
  unsigned enabled = 0;
  __asm__("xgetbv" : "=a"(enabled), "=d"(edx) : "c"(0));
  if ((enabled & avx_state) == avx_state) baton_vector_support = BATON_VECTORS_AVX;
  if ((enabled & avx512_state) != avx512_state) return;
  __cpuid_count(0xd, 1, eax, ebx, ecx, edx);
  baton_vector_support = eax & tracks_use ? BATON_VECTORS_AVX512 : BATON_VECTORS_AVX512_UNTRACKED;
}

}  // namespace baton::cpu
