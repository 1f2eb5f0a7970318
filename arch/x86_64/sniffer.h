// The x86-64 caller sniffers, for System V and for Win64.
//
// Given a return address, each says where the caller's next call will return to, provided that the
// code up to it only passes the result on as the first argument. Otherwise it gives null. A byte is
// read only once those before it prove it part of an instruction that is about to run.
#pragma once

#include <cstdint>
#include <cstring>

namespace baton::x86_64 {

enum class Register : std::uint8_t { rax = 0, rcx = 1, rsp = 4, rbp = 5, rdi = 7 };

namespace detail {

inline constexpr std::uint8_t rex_w = 0x48;
inline constexpr std::uint8_t store = 0x89;
inline constexpr std::uint8_t load = 0x8b;
inline constexpr std::uint8_t call = 0xe8;
inline constexpr std::uint8_t near_jump = 0xe9;
inline constexpr std::uint8_t short_jump = 0xeb;
inline constexpr std::uint8_t nop = 0x90;

constexpr Register reg_field(std::uint8_t modrm) { return Register((modrm >> 3) & 7); }
constexpr std::uint8_t move_rax_to(Register target) { return 0xc0 | std::uint8_t(target); }

// The end of the operand that starts with the ModRM byte at `code`.
inline const std::uint8_t* skip_operand(const std::uint8_t* code) {
  const unsigned mode = code[0] >> 6;
  if (mode == 3) return code + 1;
  const bool has_sib = Register(code[0] & 7) == Register::rsp;
  const bool no_base = mode == 0 && Register(code[has_sib ? 1 : 0] & 7) == Register::rbp;
  return code + (has_sib ? 2 : 1) + (mode == 1 ? 1 : mode == 2 || no_base ? 4 : 0);
}

// Whether the operand at `code` is a slot of the stack frame.
inline bool is_frame_slot(const std::uint8_t* code) {
  const unsigned mode = code[0] >> 6;
  if (mode == 3) return false;
  if (Register(code[0] & 7) == Register::rbp) return mode != 0;
  return Register(code[0] & 7) == Register::rsp && code[1] == 0x24;
}

// After the argument is in place: a call, perhaps after instructions that compute its target.
inline const std::uint8_t* skip_call(const std::uint8_t* code, Register argument) {
  constexpr int most_instructions = 5;
  for (int i = 0; i < most_instructions; ++i) {
    if (code[0] == call) return code + 5;
    if (code[0] == 0x67) return code[1] == call ? code + 6 : nullptr;  // A relaxed GOT call.
    if (code[0] == 0xff) return ((code[1] >> 3) & 7) == 2 ? skip_operand(code + 1) : nullptr;
    if (code[0] != rex_w) return nullptr;
    if (code[1] == load && reg_field(code[2]) != argument) {
      code = skip_operand(code + 2);
    } else if ((code[1] & 0xf8) == 0xb8 && Register(code[1] & 7) != argument) {  // movabs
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
    if (code[0] == nop) {
      code += 1;
    } else if (code[0] == short_jump) {
      code += 2 + static_cast<std::int8_t>(code[1]);
    } else if (code[0] == near_jump) {
      std::int32_t distance = 0;
      std::memcpy(&distance, code + 1, sizeof distance);
      code += 5 + std::intptr_t{distance};
    } else if (code[0] != rex_w || (code[1] != store && code[1] != load)) {
      return nullptr;
    } else if (code[1] == store && code[2] == move_rax_to(argument)) {
      return skip_call(code + 3, argument);
    } else if (!is_frame_slot(code + 2)) {
      return nullptr;
    } else if (spilled && code[1] == load && reg_field(code[2]) == argument) {
      return skip_call(skip_operand(code + 2), argument);
    } else if (reg_field(code[2]) == Register::rax && (spilled || code[1] == store)) {
      spilled = true;
      code = skip_operand(code + 2);
    } else {
      return nullptr;
    }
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
    if (code[0] == rex_w) return code[1] == store && reg_field(code[2]) == Register::rax;
    return code[0] == short_jump || code[0] == near_jump || code[0] == nop;
  }

  static const std::uint8_t* any(const std::uint8_t* code) {
    return detail::follow(code, Argument);
  }
};

using SystemVSniffer = Sniffer<Register::rdi>;
using Win64Sniffer = Sniffer<Register::rcx>;

}  // namespace baton::x86_64
