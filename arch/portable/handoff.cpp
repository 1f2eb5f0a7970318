// The hand-off's ways in, for a port that has no registers to show it.
#include "abi/messengers.h"

namespace {
constexpr baton::cpu::Callers::Registers no_registers;
}

id baton_return_with_registers(id object) {
  return baton_finish_return(object, nullptr, &no_registers);
}

id baton_claim_with_registers(id object) {
  return baton_finish_claim(object, nullptr, &no_registers);
}

id baton_unsafe_claim_with_registers(id object) {
  return baton_finish_unsafe_claim(object, nullptr, &no_registers);
}
