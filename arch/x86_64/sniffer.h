// The x86-64 caller sniffers, for System V and for Win64.
//
// Given a return address, each says where the caller's next call will return to, provided that the
// code up to it only passes the result on as the first argument. Otherwise it gives null. A byte is
// read only once those before it prove it part of an instruction that is about to run.
#pragma once

#include <cstdint>

#include "../x86/instructions.h"

namespace baton::x86_64 {

using x86::Register;

namespace detail {

using namespace x86;

inline constexpr std::uint8_t rex_w = 0x48;

constexpr std::uint8_t move_rax_to(Register target) { return 0xc0 | std::uint8_t(target); }

// After the argument is in place: a call, perhaps after instructions that compute its target.
inline const std::uint8_t* skip_call(const std::uint8_t* code, Register argument) {
  constexpr int most_instructions = 5;
  for (int i = 0; i < most_instructions; ++i) {
    if (code[0] != rex_w) return after_call(code);
    if (code[1] == load && reg_field(code[2]) != argument) {
      code = skip_operand(code + 2);
    } else if ((code[1] & 0xf8) == 0xb8 && rm_field(code[1]) != argument) {  // movabs
      code += 10;
    } else {
      return nullptr;
    }
  }
  return nullptr;
}

// The rarer shapes: a spill, a jump and a reload (-O0 inside @try), or a jump to a shared tail.
[[gnu::noinline]] inline const std::uint8_t* follow(const std::uint8_t* code, Register argument) {
  constexpr int most_instructions = 8;
  bool spilled = false;
  for (int i = 0; i < most_instructions; ++i) {
    if (is_jump_or_nop(code[0])) {
      code = after_jump_or_nop(code);
      continue;
    }
    if (code[0] != rex_w || (code[1] != store && code[1] != load)) return nullptr;
    if (code[1] == store && code[2] == move_rax_to(argument)) return skip_call(code + 3, argument);
    if (!is_frame_slot(code + 2)) return nullptr;
    if (spilled && code[1] == load && reg_field(code[2]) == argument) {
      return skip_call(skip_operand(code + 2), argument);
    }
    if (reg_field(code[2]) != Register::ax || (!spilled && code[1] == load)) return nullptr;
    spilled = true;
    code = skip_operand(code + 2);
  }
  return nullptr;
}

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

  // A cheap test that most callers without ARC fail. Where it is false, any() gives null.
  static bool might_match(const std::uint8_t* code) {
    using namespace detail;
    if (code[0] == rex_w) return code[1] == store && reg_field(code[2]) == Register::ax;
    return is_jump_or_nop(code[0]);
  }

  static const std::uint8_t* any(const std::uint8_t* code) {
    return detail::follow(code, Argument);
  }
};

using SystemVSniffer = Sniffer<Register::di>;
using Win64Sniffer = Sniffer<Register::cx>;

}  // namespace baton::x86_64
