// What RISC-V code does around a call of the runtime: where the call went.
#pragma once

#include <array>
#include <cstdint>

#include "../risc/callers.h"
#include "decoder.h"

namespace baton::riscv64 {

class Callers : public risc::CommonCallers {
 public:
  // By number, as they were at the call. Only s0 to s11 are looked at.
  using Registers = std::array<std::uintptr_t, 32>;

  // Where the direct call that returns to `site` went.
  static Code direct_target(Code site) {
    const Code last = site - 4;
    return is_jal_ra(fetch_half(last)) ? last + jal_distance(fetch(last)) : named_by_pair(site - 8);
  }

  // Every linker's stub is: auipc t3; ld t3, slot(t3); jalr t1, t3.
  static bool usually_leads_to(Code target, Code function) {
    if ((fetch_half(target) & 0xfff) != 0xe17) return target == function;
    // The first half of each instruction shows that it has a second.
    return fetch_half(target + 4) == 0x3e03 && field(fetch_half(target + 6), 0, 4) == 0xe &&
           fetch_half(target + 8) == 0x0367 && fetch_half(target + 10) == 0x000e &&
           *reinterpret_cast<const Code*>(named_by_pair(target)) == function;
  }

  // Where the first call after `code` went; null if that cannot be told. The call is in progress,
  // so this reads only code that has just run.
  static Code target_of_next_call(Code code, const Registers& registers) {
    const risc::Step call =
        risc::walk_to_call<Instructions>(code, [](Code, const risc::Step&) { return true; });
    if (!call.calls()) return nullptr;
    if (call.action == risc::Action::call) return direct_target(call.next);
    return (preserved >> call.source) & 1 ? reinterpret_cast<Code>(registers[call.source])
                                          : nullptr;
  }

  // Whether `target`, which has just run, is `function` or a linker's stub for it.
  static bool leads_to(Code target, Code function, const Registers&) {
    return target == function || (target && usually_leads_to(target, function));
  }

  // True only if this function is sure to return without calling or jumping anywhere.
  static bool is_leaf(Code code) {
    constexpr std::uint32_t compressed_ret = 0x8082, ret = 0x00008067;
    const std::uint32_t first = fetch_half(code);
    return first == compressed_ret || (first == ret && fetch(code) == ret);
  }

 private:
  static constexpr std::uint32_t preserved = 0x0ffc0300;

  // The address that an auipc makes together with the instruction after it.
  static Code named_by_pair(Code auipc) {
    const std::intptr_t upper = static_cast<std::int32_t>(fetch(auipc) >> 12 << 12);
    return auipc + (upper + (static_cast<std::int16_t>(fetch_half(auipc + 6)) >> 4));
  }
};

}  // namespace baton::riscv64
