// What i386 and x86-64 code does around a call of the runtime: where the call went, and whether its
// result is used.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>

#include "decoder.h"
#include "epilogue.h"

namespace baton::x86 {

inline std::uintptr_t read_word(std::uintptr_t address) {
  return constant_at<std::uintptr_t>(reinterpret_cast<const std::uint8_t*>(address));
}

// `Preserved` are the registers that a call leaves alone. Tests of i386 code supply `Read`.
template <bool Wide, RegisterSet Preserved, std::uintptr_t (*Read)(std::uintptr_t) = read_word>
class Callers {
  using Code = const std::uint8_t*;

 public:
  // By number, as they were at the call. Only the preserved ones are looked at.
  using Registers = std::array<std::uintptr_t, Wide ? 16 : 8>;

  // Where the direct call that returns to `site` went.
  static Code direct_target(Code site) {
    return reinterpret_cast<Code>(reinterpret_cast<std::uintptr_t>(site) +
                                  constant_at<std::int32_t>(site - 4));
  }

  // The usual stub alone: one jump through a slot at a fixed address.
  static bool usually_leads_to(Code target, Code function) {
    constexpr std::uint16_t jump_through_slot = 0x25ff;
    if (constant_at<std::uint16_t>(target) != jump_through_slot) return target == function;
    const auto base = Wide ? reinterpret_cast<std::uintptr_t>(target + 6) : 0;
    return reinterpret_cast<Code>(Read(base + constant_at<std::int32_t>(target + 2))) == function;
  }

  // Where the first call after `code` went; null if that cannot be told. The call is in progress,
  // so this reads only code that has just run and words that it has just read.
  static Code target_of_next_call(Code code, const Registers& registers) {
    RegisterSet written = 0;
    const auto call = walk(code, [&](const Instruction& step) { written |= step.writes; });
    if (!call) return nullptr;
    Machine machine{registers, Preserved};
    if (call->reads & ~Preserved) {
      machine.known &= ~written;
      walk(code, [&](Instruction step) {
        if (step.source.in_memory && is_overwritten(step)) step.action = Action::other;
        machine.play(step);
      });
    }
    return reinterpret_cast<Code>(machine.evaluate(call->source).value_or(0));
  }

  // Whether `target`, which has just run, is `function` or a linker's stub for it. Stubs go through
  // slots, so a direct jump is a function's.
  static bool leads_to(Code target, Code function, const Registers& registers) {
    constexpr RegisterSet scratch = Wide ? set_of(11) : 0;
    const Machine machine{registers, Preserved};
    for (int i = 0; target && target != function && i < longest_stub; ++i) {
      const Instruction step = Decoder<Wide>::decode(target);
      // mold passes a number in r11, and a retpoline the slot's contents.
      const bool sets_scratch = step.action == Action::copy && step.writes == scratch;
      if (step.source.in_memory && (step.action == Action::jump || sets_scratch)) {
        target = reinterpret_cast<Code>(machine.evaluate(step.source).value_or(0));
      } else if (step.action == Action::nothing || sets_scratch) {
        target = step.next;
      } else {
        return false;
      }
    }
    return target == function;
  }

  // A cheap test of a return address. If it passes, after_epilogues() is worth trying.
  static bool may_be_epilogue(Code code) {
    if (code[0] == nop) ++code;  // Win64 keeps a call apart from an epilogue.
    if (Wide && is_rex(code[0])) ++code;
    if (code[0] == arithmetic_with_byte || code[0] == arithmetic_with_word)
      return code[1] == add_to_sp;
    return (code[0] & 0xf8) == pop || code[0] == leave;
  }

  // The code that gets the result of the call that is in progress, and returns to `code`.
  static Code after_epilogues(Code code, const Registers& registers) {
    const auto value_of = [&](Register name) { return registers[static_cast<std::size_t>(name)]; };
    return skip_epilogues<Wide>(code, {value_of(Register::sp), value_of(Register::bp)}, Read);
  }

  // True only if the code at this return address is sure never to look at the result.
  static bool drops_result(Code code) { return drops_result(code, nullptr, longest_search); }

  // True only if this function is sure to return without calling or jumping anywhere.
  static bool is_leaf(Code code) {
    constexpr std::uint8_t push = 0x50;
    constexpr std::uint8_t ret = 0xc3;
    for (int i = 0; i < longest_shape && code[0] != ret; ++i) {
      if ((code[0] & 0xf0) == push) {  // Or a pop.
        ++code;
        continue;
      }
      const Instruction step = Decoder<Wide>::decode(code);
      if (step.action == Action::unknown || step.action >= Action::jump) return false;
      code = step.next;
    }
    return code[0] == ret;
  }

 private:
  static constexpr int longest_stub = 8;
  static constexpr int longest_shape = 16;
  static constexpr int longest_search = 24;

  struct Machine {
    Registers values;
    RegisterSet known;

    std::optional<std::uintptr_t> evaluate(const Operand& operand) const {
      if (operand.registers() & ~known) return std::nullopt;
      const auto value_of = [this](int number) {
        return number == no_register ? 0 : values[static_cast<std::size_t>(number)];
      };
      const std::uintptr_t sum =
          value_of(operand.base) + value_of(operand.index) * operand.scale + operand.displacement;
      return operand.in_memory ? Read(sum) : sum;
    }

    void play(const Instruction& step) {
      const auto value = step.action == Action::copy ? evaluate(step.source) : std::nullopt;
      known &= ~step.writes;
      if (!value) return;
      values[static_cast<std::size_t>(std::countr_zero(step.writes))] = *value;
      known |= step.writes;
    }
  };

  // Visits the instructions up to a call, and returns that.
  template <typename Visit>
  static std::optional<Instruction> walk(Code code, Visit visit) {
    for (int i = 0; code && i < longest_shape; ++i) {
      const Instruction step = Decoder<Wide>::decode(code);
      if (step.action == Action::call) return step;
      if (step.action == Action::unknown) break;
      visit(step);
      // The only branch that a sniffer accepts is on whether the result is nil.
      code = step.action == Action::branch ? after_branch_on_nonzero(code)
             : step.action == Action::jump ? step.fixed_destination()
                                           : step.next;
    }
    return std::nullopt;
  }

  // Whether what `load` read has been replaced by the time of the call.
  static bool is_overwritten(const Instruction& load) {
    bool overwritten = false;
    walk(load.next, [&](const Instruction& step) {
      overwritten = overwritten || (step.action == Action::spill && step.source == load.source);
    });
    return overwritten;
  }

  // Code after a branch may never run, so it is read only in the page of one that has.
  static bool lies_in_page_of(Code code, Code branch) {
    constexpr std::uintptr_t page_size = 4096, longest_instruction = 15;
    const auto page = reinterpret_cast<std::uintptr_t>(branch) & ~(page_size - 1);
    return reinterpret_cast<std::uintptr_t>(code) - page <= page_size - longest_instruction;
  }

  // A function of the same image may have a convention that preserves the result's register.
  static bool is_ordinary_call(const Instruction& call, Code branch) {
    const Code target = call.fixed_destination();
    if (!target) return true;
    if (branch && !lies_in_page_of(target, branch)) return false;
    Instruction first = Decoder<Wide>::decode(target);
    if (first.action == Action::nothing) first = Decoder<Wide>::decode(first.next);
    return first.action == Action::jump && first.source.in_memory;
  }

  static bool drops_result(Code code, Code branch, int budget) {
    constexpr RegisterSet result = set_of(Register::ax);
    for (; code && budget > 0 && (!branch || lies_in_page_of(code, branch)); --budget) {
      const Instruction step = Decoder<Wide>::decode(code);
      if (step.action == Action::unknown) return false;
      // What is tested so is no pointer, but the result of a later call.
      if (step.reads & result) return step.tests_part;
      if (step.action == Action::call && is_ordinary_call(step, branch)) return true;
      if (step.action == Action::jump && step.source.in_memory)
        return step.reads == 0;  // A tail call.
      if (step.writes & result) return true;
      if (step.action == Action::branch) {
        branch = branch ? branch : code;
        if (!drops_result(step.fixed_destination(), branch, budget / 2)) return false;
      }
      code = step.action == Action::jump ? step.fixed_destination() : step.next;
    }
    return false;
  }
};

constexpr RegisterSet registers(std::initializer_list<int> numbers) {
  RegisterSet set = 0;
  for (const int number : numbers) set |= set_of(number);
  return set;
}

using SystemVCallers = Callers<true, registers({3, 4, 5, 12, 13, 14, 15})>;
using Win64Callers = Callers<true, registers({3, 4, 5, 6, 7, 12, 13, 14, 15})>;
template <auto Read = read_word>
using I386Callers = Callers<false, registers({3, 4, 5, 6, 7}), Read>;

}  // namespace baton::x86
