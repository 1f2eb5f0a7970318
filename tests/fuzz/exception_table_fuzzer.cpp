// Feeds the LSDA parser arbitrary tables: it must end, stay inside them, and answer consistently.
#include <fuzzer/FuzzedDataProvider.h>

#include <cstdint>
#include <vector>

#include "exceptions/exception_table.h"
#include "fuzz.h"

namespace {

using baton::CatchType;
using baton::Landing;

bool accepts_by_low_bits(CatchType type, const void* mask) {
  return (type.address & *static_cast<const std::uint8_t*>(mask)) == 0;
}

bool accepts_nothing(CatchType, const void*) { return false; }

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr std::uintptr_t function = 0x1000;
  FuzzedDataProvider input(data, size);
  const std::uintptr_t ip = function + input.ConsumeIntegral<std::uint8_t>();
  const auto mask = input.ConsumeIntegral<std::uint8_t>();
  const std::vector<std::uint8_t> table = input.ConsumeRemainingBytes<std::uint8_t>();

  const Landing landing = baton::find_landing(table, function, ip, {accepts_by_low_bits, &mask});
  const Landing refused = baton::find_landing(table, function, ip, {accepts_nothing, nullptr});
  REQUIRE(refused.kind != Landing::Kind::handler);
  if (landing.kind == Landing::Kind::handler) {
    REQUIRE(landing.selector != 0 && accepts_by_low_bits(landing.type, &mask));
  } else {
    REQUIRE(landing.kind == refused.kind && landing.pad == refused.pad && landing.selector == 0);
  }
  return 0;
}
