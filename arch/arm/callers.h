// What ARM and Thumb code does around a call of the runtime: where the call went.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "../risc/callers.h"
#include "decoder.h"

namespace baton::arm {

class Callers : public risc::CommonCallers {
  using Step = risc::Step;
  using Action = risc::Action;

 public:
  // By number, as they were at the call. Only r4 to r11 are looked at.
  using Registers = std::array<std::uint32_t, 13>;

  // Where the direct call that returns to `site` went.
  static Code direct_target(Code site) {
    return is_thumb(site) ? thumb_branch_target(site - 4) : arm_branch_target(site - 4);
  }

  // The usual stub alone: add ip, pc, #a << 20; add ip, ip, #b << 12; ldr pc, [ip, #c]!.
  static bool usually_leads_to(Code target, Code function) {
    if (target == function || is_thumb(target)) return target == function;
    const std::uint32_t a = fetch_arm(target) - 0xe28fc600;
    if (a > 0xff) return false;
    const std::uint32_t b = fetch_arm(target + 4) - 0xe28cca00;
    if (b > 0xff) return false;
    const std::uint32_t c = fetch_arm(target + 8) - 0xe5bcf000;
    return c <= 0xfff && read(target + 8 + (a << 20) + (b << 12) + c) == word_for(function);
  }

  // Where the first call after `code` went; null if that cannot be told. The call is in progress,
  // so this reads only code that has just run, and the constants that it has loaded.
  static Code target_of_next_call(Code code, const Registers& registers) {
    Machine machine;
    const Step call = risc::walk_to_call<Instructions>(code, [&](Code place, const Step& step) {
      if (step.writes()) machine.play(place, step, /*loads_through_ip=*/false);
      return true;
    });
    if (!call.calls()) return nullptr;
    if (call.action == Action::call) return direct_target(call.next);
    if ((preserved >> call.source) & 1) return near(code, registers[call.source]);
    return machine.knows(call.source) ? near(code, machine.values[call.source]) : nullptr;
  }

  // Whether `target`, which has just run, is `function` or a chain of linker's stubs for it. Those
  // use no register but ip.
  static bool leads_to(Code target, Code function, const Registers&) {
    constexpr int longest_stubs = 16;
    Machine machine;
    for (int i = 0; target && word_for(target) != word_for(function); ++i) {
      const Step step = Instructions::decode(target);
      const bool leaves = step.operand == Instructions::pc;
      if (i == longest_stubs || !step.writes() || !(leaves || step.operand == Instructions::ip) ||
          !machine.play(target, step, /*loads_through_ip=*/true)) {
        return false;
      }
      target = leaves ? near(target, machine.values[Instructions::pc]) : step.next;
    }
    return target != nullptr;
  }

  // True only if this function is sure to return without calling or jumping anywhere.
  static bool is_leaf(Code code) {
    return is_thumb(code) ? fetch_thumb(code) == 0x4770 : fetch_arm(code) == 0xe12fff1e;  // bx lr
  }

 private:
  static constexpr std::uint32_t preserved = 0x0ff0;

  static std::uint32_t word_for(Code code) {
    return static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(code));
  }
  // Just `address`, except in tests on a host with wider pointers.
  static Code near(Code code, std::uint32_t address) {
    const auto distance = static_cast<std::int32_t>(address - word_for(code));
    return reinterpret_cast<Code>(reinterpret_cast<std::intptr_t>(code) + distance);
  }

  static std::uint32_t read(Code place) {
    std::uint32_t word = 0;
    std::memcpy(&word, place, sizeof word);
    return word;
  }

  // The registers that follow from the code alone.
  struct Machine {
    std::array<std::uint32_t, 16> values;
    std::uint32_t known = 1U << Instructions::pc;

    bool knows(unsigned number) const { return (known >> number) & 1; }

    // False if the value that the step writes is not known.
    bool play(Code code, const Step& step, bool loads_through_ip) {
      values[Instructions::pc] = word_for(code) + (is_thumb(code) ? 3 : 8);
      const bool is_known = evaluate(code, step, loads_through_ip);
      known = is_known ? known | 1U << step.operand : known & ~(1U << step.operand);
      return is_known;
    }

    bool evaluate(Code code, const Step& step, bool loads_through_ip) {
      if (step.action != Action::set && !knows(step.source)) return false;
      std::uint32_t& value = values[step.operand];
      switch (step.action) {
        case Action::set:
          value = step.value;
          return true;
        case Action::set_top:
          value = (value & 0xffff) | step.value << 16;
          return true;
        case Action::move:
        case Action::add:
          value = values[step.source] + step.value;
          return true;
        case Action::add_register:
          if (!knows(step.value)) return false;
          value = values[step.source] + values[step.value];
          return true;
        case Action::load: {
          const bool is_literal = step.source == Instructions::pc;
          if (!is_literal && !loads_through_ip) return false;
          value = read(near(code, (values[step.source] & (is_literal ? ~3U : ~0U)) + step.value));
          return true;
        }
        default:
          return false;
      }
    }
  };
};

}  // namespace baton::arm
