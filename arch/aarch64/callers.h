// What AArch64 code does around a call of the runtime: where the call went.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "../risc/callers.h"
#include "sniffer.h"

namespace baton::aarch64 {

class Callers : public risc::CommonCallers {
  using Code = const std::uint8_t*;

 public:
  // By number, as they were at the call; the last is sp. Only x19 to x29 and sp are looked at.
  using Registers = std::array<std::uintptr_t, 32>;

  // Where the direct call that returns to `site` went.
  static Code direct_target(Code site) {
    return detail::branch_target(site - detail::instruction_size);
  }

  // The usual stub alone: adrp x16; ldr x17, [x16, slot]; add x16, x16, slot; br x17.
  static bool usually_leads_to(Code target, Code function) {
    using detail::fetch;
    if ((fetch(target) & 0x9f00001f) != 0x90000010) return target == function;
    const std::uint32_t load = fetch(target + 4);
    return (load & 0xffc003ff) == 0xf9400211 && (fetch(target + 8) & 0xffc003ff) == 0x91000210 &&
           fetch(target + 12) == 0xd61f0220 &&
           reinterpret_cast<Code>(read(page_named_at(target) + field(load, 10, 12) * 8)) ==
               function;
  }

  // Where the first call after `code` went; null if that cannot be told. The call is in progress,
  // so this reads only code that has just run and words that it has just read.
  static Code target_of_next_call(Code code, const Registers& registers) {
    using namespace detail;
    std::uint32_t written = 0;
    const Code call = walk(code, [&](Code step) { written |= written_by(fetch(step)); });
    if (!call || is_direct_call(fetch(call))) return call ? branch_target(call) : nullptr;
    const unsigned through = base_register(fetch(call));
    Machine machine{registers, preserved};
    if (!machine.knows(through)) {
      machine.known &= ~written;
      walk(code, [&](Code step) { machine.play(step); });
    }
    return machine.code_in(through);
  }

  // Whether `target`, which has just run, is `function` or a linker's stub for it.
  static bool leads_to(Code target, Code function, const Registers& registers) {
    using namespace detail;
    constexpr std::uint32_t x16_and_x17 = 3U << 16;
    Machine machine{registers, 0};
    for (int i = 0; target && target != function && i < longest_stubs; ++i) {
      const std::uint32_t instruction = fetch(target);
      if ((instruction & 0xfffffc1f) == 0xd61f0000) {  // br
        target = machine.code_in(base_register(instruction));
      } else if (is_hint(instruction) ||
                 ((written_by(instruction) & x16_and_x17) && machine.play(target))) {
        target += instruction_size;
      } else {
        return false;
      }
    }
    return target == function;
  }

  // True only if this function is sure to return without calling or jumping anywhere.
  static bool is_leaf(Code code) {
    constexpr std::uint32_t ret = 0xd65f03c0;
    if (is_hint(detail::fetch(code))) code += detail::instruction_size;
    return detail::fetch(code) == ret;
  }

 private:
  static constexpr int longest_shape = 16;
  static constexpr int longest_stubs = 16;
  static constexpr std::uint32_t preserved = 0xbff80000;

  static constexpr std::uintptr_t field(std::uint32_t instruction, int first, int width) {
    return (instruction >> first) & ((1U << width) - 1);
  }
  static constexpr std::uintptr_t signed_field(std::uint32_t instruction, int first, int width) {
    const std::uintptr_t sign = std::uintptr_t{1} << (width - 1);
    return (field(instruction, first, width) ^ sign) - sign;
  }

  static constexpr bool is_hint(std::uint32_t instruction) {
    return (instruction & 0xfffff01f) == 0xd503201f;
  }

  // For the instructions that a sniffer accepts.
  static constexpr std::uint32_t written_by(std::uint32_t instruction) {
    using namespace detail;
    const bool stores = is_load_or_store(instruction) && !is_load(instruction);
    return stores || instruction == marker ? 0 : 1U << target_register(instruction);
  }

  static std::uintptr_t read(std::uintptr_t address) {
    std::uintptr_t word = 0;
    std::memcpy(&word, reinterpret_cast<const void*>(address), sizeof word);
    return word;
  }

  static std::uintptr_t page_named_at(Code adrp) {
    const std::uint32_t instruction = detail::fetch(adrp);
    const auto high =
        static_cast<std::uintptr_t>(static_cast<std::int32_t>(instruction << 8) >> 13);
    return (reinterpret_cast<std::uintptr_t>(adrp) & ~std::uintptr_t{0xfff}) + (high << 14) +
           (field(instruction, 29, 2) << 12);
  }

  struct Machine {
    Registers values;
    std::uint32_t known;

    bool knows(unsigned number) const { return (known >> number) & 1; }
    Code code_in(unsigned number) const {
      return knows(number) ? reinterpret_cast<Code>(values[number]) : nullptr;
    }

    // False if the value that the instruction writes is not known.
    bool play(Code code) {
      using namespace detail;
      const std::uint32_t instruction = fetch(code);
      if (!written_by(instruction)) return true;
      const unsigned target = target_register(instruction);
      const bool has_base = knows(base_register(instruction));
      const std::uintptr_t base = values[base_register(instruction)];
      const auto shift = field(instruction, 21, 2) * 16;
      std::uintptr_t& value = values[target];
      if ((instruction & 0x9f000000) == 0x90000000) {  // adrp
        value = page_named_at(code);
      } else if ((instruction & 0xff800000) == 0xd2800000) {  // movz
        value = field(instruction, 5, 16) << shift;
      } else if ((instruction & 0xff800000) == 0xf2800000 && knows(target)) {  // movk
        value = (value & ~(std::uintptr_t{0xffff} << shift)) | field(instruction, 5, 16) << shift;
      } else if ((instruction & 0xffc00000) == 0x91000000 && has_base) {  // add
        value = base + field(instruction, 10, 12);
      } else if (instruction >> 24 == 0x58) {  // ldr of a literal
        value = read(reinterpret_cast<std::uintptr_t>(code) + signed_field(instruction, 5, 19) * 4);
      } else if (is_load(instruction) && has_base) {
        const bool scaled = instruction & 1U << 24;
        value = read(base +
                     (scaled ? field(instruction, 10, 12) * 8 : signed_field(instruction, 12, 9)));
      } else {
        known &= ~(1U << target);
        return false;
      }
      known |= 1U << target;
      return true;
    }
  };

  // Visits the instructions of a shape that the sniffer has accepted, and returns its call.
  template <typename Visit>
  static Code walk(Code code, Visit visit) {
    using namespace detail;
    for (int i = 0; i < longest_shape; ++i) {
      const std::uint32_t instruction = fetch(code);
      if (is_direct_call(instruction) || is_indirect_call(instruction)) return code;
      const bool branches = is_jump(instruction) || tests_result(instruction);
      if (!branches) visit(code);
      code = branches ? after_jump_or_test(code) : code + instruction_size;
    }
    return nullptr;
  }
};

}  // namespace baton::aarch64
