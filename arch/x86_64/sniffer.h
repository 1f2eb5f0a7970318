// The x86-64 caller sniffers, for System V and for Win64.
//
// Given a return address, each says where the caller's next call will return to, provided that the
// code up to it only passes the result on as the first argument. Otherwise it gives null. A byte is
// read only once those before it prove it part of an instruction that is about to run.
#pragma once

#include <cstdint>

#include "../x86/instructions.h"
#include "abi/promise.h"

namespace baton::x86_64 {

using x86::Register;

namespace detail {

using namespace x86;

constexpr std::uint8_t move_rax_to(Register target) { return 0xc0 | std::uint8_t(target); }

// A prefix that makes the operands whole words, and may choose r8 to r15.
constexpr bool is_wide(std::uint8_t prefix) { return (prefix & 0xf8) == rex_w; }

constexpr unsigned bit_of(Register low, bool is_high) {
  return (is_high ? 0x100U : 1U) << static_cast<unsigned>(low);
}

// The rarer shapes: copies of the result, a test of it for nil, a spill and its reload (-O0 inside
// @try), a jump to a shared tail, and moves that compute the call's target.
[[gnu::noinline]] inline const std::uint8_t* follow(const std::uint8_t* code, Register argument) {
  constexpr int most_instructions = 12;
  unsigned holders = bit_of(Register::ax, false);
  bool spilled = false;
  const auto assign = [&](unsigned target, bool is_result) {
    holders = is_result ? holders | target : holders & ~target;
  };
  for (int i = 0; code && i < most_instructions; ++i) {
    const std::uint8_t prefix = code[0];
    if (is_jump_or_nop(prefix)) {
      code = after_jump_or_nop(code);
      continue;
    }
    if (const std::uint8_t* site = after_call(is_rex(prefix) ? code + 1 : code)) {
      return holders & bit_of(argument, false) ? site : nullptr;
    }
    if (!is_wide(prefix)) return nullptr;
    if ((code[1] & 0xf8) == 0xb8) {  // movabs
      assign(bit_of(rm_field(code[1]), prefix & 1), false);
      code += 10;
      continue;
    }
    if (code[1] != store && code[1] != load && code[1] != test) return nullptr;
    const unsigned reg = bit_of(reg_field(code[2]), prefix & 4);
    if (code[1] == test) {
      const bool of_result = is_register_operand(code[2]) && (holders & reg) &&
                             reg == bit_of(rm_field(code[2]), prefix & 1);
      code = of_result ? after_branch_on_nonzero(code + 3) : nullptr;
      continue;
    }
    const bool in_frame = (prefix & 3) == 0 && is_frame_slot(code + 2);
    if (code[1] == load) {
      // A load from the frame after a spill is taken for its reload; the claim checks the object.
      assign(reg, spilled && in_frame);
    } else if (is_register_operand(code[2])) {
      assign(bit_of(rm_field(code[2]), prefix & 1), holders & reg);
    } else if (in_frame) {
      spilled = spilled || (holders & reg);
    } else {
      return nullptr;
    }
    code = skip_operand(code + 2);
  }
  return nullptr;
}

// add $n, %rsp, after a call with arguments on the stack. `code` starts with a wide prefix.
inline bool is_argument_pop(const std::uint8_t* code) {
  return code[0] == rex_w && (code[1] | 2) == 0x83 && code[2] == 0xc4;
}

// What follows an instruction that compilers put between a call and its promise; otherwise null.
inline const std::uint8_t* after_harmless(const std::uint8_t* code) {
  if (is_jump_or_nop(code[0])) return after_jump_or_nop(code);
  if (!is_wide(code[0])) return nullptr;
  if (is_argument_pop(code)) return code + (code[1] & 2 ? 4 : 7);
  if (code[1] != store && code[1] != load) return nullptr;
  const bool writes_result =
      code[1] == load ? bit_of(reg_field(code[2]), code[0] & 4) == bit_of(Register::ax, false)
                      : is_register_operand(code[2]) &&
                            bit_of(rm_field(code[2]), code[0] & 1) == bit_of(Register::ax, false);
  return writes_result ? nullptr : skip_operand(code + 2);
}

// By first byte. A table, because code without ARC asks at each autorelease.
inline constexpr auto first_bytes = [] {
  struct {
    bool starts_a_shape[256];
  } all{};
  for (unsigned byte = 0; byte < sizeof all; ++byte) {
    all.starts_a_shape[byte] = (byte & 0xfe) == rex_w || byte == promise::x86_64_opcode ||
                               is_jump_or_nop(static_cast<std::uint8_t>(byte));
  }
  return all;
}();

}  // namespace detail

template <Register Argument>
struct Sniffer {
  // The usual shape alone: the move, then a direct call.
  static const std::uint8_t* usual(const std::uint8_t* code) {
    using namespace detail;
    const bool matches =
        code[0] == rex_w && code[1] == store && code[2] == move_rax_to(Argument) && code[3] == call;
    return matches ? code + 8 : nullptr;
  }

  // Whether the caller has promised to claim the result, at once.
  static bool is_promise(const std::uint8_t* code) {
    return code[0] == promise::x86_64_opcode &&
           x86::constant_at<std::uint32_t>(code + 1) == promise::x86_64_operand;
  }

  // The same, also after instructions that leave the result alone.
  static bool leads_to_promise(const std::uint8_t* code) {
    constexpr int most_instructions = 8;
    for (int i = 0; code && i < most_instructions; ++i) {
      if (is_promise(code)) return true;
      code = detail::after_harmless(code);
    }
    return false;
  }

  // A cheap test that most callers without ARC fail. Where it is false, any() gives null and there
  // is no promise.
  static bool might_match(const std::uint8_t* code) {
    using namespace detail;
    if (!first_bytes.starts_a_shape[code[0]]) [[likely]]
      return false;
    if (!is_wide(code[0])) return true;
    return code[1] == store || code[1] == test ? reg_field(code[2]) == Register::ax
                                               : is_argument_pop(code);
  }

  static const std::uint8_t* any(const std::uint8_t* code) {
    return might_match(code) ? detail::follow(code, Argument) : nullptr;
  }
};

using SystemVSniffer = Sniffer<Register::di>;
using Win64Sniffer = Sniffer<Register::cx>;

}  // namespace baton::x86_64
