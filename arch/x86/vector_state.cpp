// Tells the messengers' miss path how to save the vector registers.
#include <cpuid.h>

#include "cpu.h"

extern "C" {
constinit bool baton_has_xsave = false;
}

namespace baton::cpu {

void prepare_messengers() {
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  __cpuid(1, eax, ebx, ecx, edx);
  baton_has_xsave = (ecx & bit_OSXSAVE) != 0;
}

}  // namespace baton::cpu
