// The AArch64 caller sniffer.
//
// Given a return address, it says where the caller's next call will return to, provided that the
// code up to it only moves the result about and includes the marker `mov x29, x29`. Otherwise it
// gives null. An instruction is read only once those before it prove that it is about to run.
#pragma once

#include <cstdint>

#include "abi/promise.h"

namespace baton::aarch64 {

namespace detail {

inline constexpr int instruction_size = 4;
inline constexpr std::uint32_t marker = 0xaa1d03fd;

// Instructions are little-endian whatever the order of data.
inline std::uint32_t fetch(const std::uint8_t* code) {
  return code[0] | std::uint32_t{code[1]} << 8 | std::uint32_t{code[2]} << 16 |
         std::uint32_t{code[3]} << 24;
}

constexpr unsigned target_register(std::uint32_t instruction) { return instruction & 31; }
constexpr unsigned base_register(std::uint32_t instruction) { return (instruction >> 5) & 31; }

constexpr bool is_jump(std::uint32_t instruction) { return instruction >> 26 == 0x05; }
constexpr bool is_direct_call(std::uint32_t instruction) { return instruction >> 26 == 0x25; }
constexpr bool is_indirect_call(std::uint32_t instruction) {
  return (instruction & 0xfffffc1f) == 0xd63f0000;
}

// For a jump or a direct call.
inline const std::uint8_t* branch_target(const std::uint8_t* code) {
  return code + (static_cast<std::int32_t>(fetch(code) << 6) >> 4);
}

// cbz or cbnz on the result.
constexpr bool tests_result(std::uint32_t instruction) {
  return (instruction & 0xfe00001f) == 0xb4000000;
}

// What runs after a jump or such a test, given that the result is not nil.
inline const std::uint8_t* after_jump_or_test(const std::uint8_t* code) {
  const std::uint32_t instruction = fetch(code);
  if (is_jump(instruction)) return branch_target(code);
  const bool taken = instruction & 1U << 24;
  return code +
         (taken ? static_cast<std::int32_t>((instruction >> 5) << 13) >> 11 : instruction_size);
}

// ldr, str, ldur or stur of a 64-bit register at a constant offset.
constexpr bool is_load_or_store(std::uint32_t instruction) {
  return (instruction & 0xff800000) == 0xf9000000 || (instruction & 0xffa00c00) == 0xf8000000;
}
constexpr bool is_load(std::uint32_t instruction) {
  return is_load_or_store(instruction) && (instruction & 1U << 22) != 0;
}

// Frames are addressed by sp or x29, and by x19 where they are both realigned and of varying size.
constexpr bool uses_frame_slot(std::uint32_t instruction) {
  const unsigned base = base_register(instruction);
  return is_load_or_store(instruction) && (base == 31 || base == 29 || base == 19);
}

// adrp, movz, movk or a load: how a call's target gets into a register.
constexpr bool may_compute_target(std::uint32_t instruction) {
  const bool is_page_address = (instruction & 0x9f000000) == 0x90000000;
  const bool is_constant = (instruction & 0xdf800000) == 0xd2800000;
  return (is_page_address || is_constant || is_load(instruction)) &&
         target_register(instruction) != 0;
}

// mov xN, x0: the caller keeps the result for itself as well.
constexpr bool copies_result(std::uint32_t instruction) {
  return (instruction & 0xffffffe0) == 0xaa0003e0;
}

// add sp, sp, #n, after a call with arguments on the stack.
constexpr bool is_argument_pop(std::uint32_t instruction) {
  return (instruction & 0xff8003ff) == 0x910003ff;
}

// The rarer shapes: a copy, a pop of arguments, a spill, a jump and a reload (-O0 inside @try), a
// jump to a shared tail, or a call through a register.
[[gnu::noinline]] inline const std::uint8_t* follow(const std::uint8_t* code) {
  constexpr int most_instructions = 12;
  bool marked = false;
  bool spilled = false;
  bool reloaded = false;  // Perhaps from another slot, so x0 may be nil.
  for (int i = 0; i < most_instructions; ++i) {
    const std::uint32_t instruction = fetch(code);
    if (is_jump(instruction) || (tests_result(instruction) && !reloaded)) {
      code = after_jump_or_test(code);
      continue;
    }
    code += instruction_size;
    if (is_direct_call(instruction) || is_indirect_call(instruction))
      return marked ? code : nullptr;
    if (instruction == marker) {
      marked = true;
    } else if (uses_frame_slot(instruction) && target_register(instruction) == 0) {
      if (is_load(instruction) && !spilled) return nullptr;
      spilled = true;
      reloaded |= is_load(instruction);
    } else if (!copies_result(instruction) && !is_argument_pop(instruction) &&
               !(marked && may_compute_target(instruction))) {
      return nullptr;
    }
  }
  return nullptr;
}

}  // namespace detail

struct Sniffer {
  // The usual shape alone: the marker, then a direct call.
  static const std::uint8_t* usual(const std::uint8_t* code) {
    using namespace detail;
    const bool matches = fetch(code) == marker && is_direct_call(fetch(code + instruction_size));
    return matches ? code + instruction_size + instruction_size : nullptr;
  }

  // Whether the caller has promised to claim the result, at once.
  static bool is_promise(const std::uint8_t* code) {
    return detail::fetch(code) == promise::aarch64_instruction;
  }

  // The same, also after instructions that leave the result alone.
  static bool leads_to_promise(const std::uint8_t* code) {
    using namespace detail;
    constexpr int most_instructions = 8;
    for (int i = 0; i < most_instructions && !is_promise(code); ++i) {
      const std::uint32_t instruction = fetch(code);
      const bool moves = copies_result(instruction) || is_argument_pop(instruction) ||
                         (is_load_or_store(instruction) &&
                          !(is_load(instruction) && target_register(instruction) == 0));
      if (!moves && !is_jump(instruction)) return false;
      code = moves ? code + instruction_size : branch_target(code);
    }
    return is_promise(code);
  }

  // A cheap test that most callers without ARC fail. Where it is false, any() gives null and there
  // is no promise.
  static bool might_match(const std::uint8_t* code) {
    using namespace detail;
    const std::uint32_t first = fetch(code);
    return first == marker || first == promise::aarch64_instruction || is_argument_pop(first) ||
           is_jump(first) || tests_result(first) || copies_result(first) ||
           (is_load_or_store(first) && target_register(first) == 0);
  }

  static const std::uint8_t* any(const std::uint8_t* code) { return detail::follow(code); }
};

}  // namespace baton::aarch64
