// The little of x86's instruction format that the sniffers for i386 and x86-64 share.
#pragma once

#include <cstdint>

namespace baton::x86 {

enum class Register : std::uint8_t { ax = 0, cx = 1, sp = 4, bp = 5, si = 6, di = 7 };

inline constexpr std::uint8_t test = 0x85;
inline constexpr std::uint8_t store = 0x89;
inline constexpr std::uint8_t load = 0x8b;
inline constexpr std::uint8_t call = 0xe8;
inline constexpr std::uint8_t near_jump = 0xe9;
inline constexpr std::uint8_t short_jump = 0xeb;
inline constexpr std::uint8_t nop = 0x90;
inline constexpr std::uint8_t rex_w = 0x48;  // On x86-64: the operands are whole words.

// The number at `code`, extended to a word by its sign if it has one.
template <typename T>
std::uintptr_t constant_at(const std::uint8_t* code) {
  T constant = 0;
  __builtin_memcpy(&constant, code, sizeof constant);
  return static_cast<std::uintptr_t>(static_cast<std::int64_t>(constant));
}

// A prefix on x86-64 only.
constexpr bool is_rex(std::uint8_t byte) { return (byte & 0xf0) == 0x40; }

constexpr bool is_register_operand(std::uint8_t modrm) { return modrm >> 6 == 3; }
constexpr Register reg_field(std::uint8_t modrm) { return Register((modrm >> 3) & 7); }
constexpr Register rm_field(std::uint8_t modrm) { return Register(modrm & 7); }

// The end of the operand that starts with the ModRM byte at `code`.
inline const std::uint8_t* skip_operand(const std::uint8_t* code) {
  if (is_register_operand(code[0])) return code + 1;
  const unsigned mode = code[0] >> 6;
  const bool has_sib = rm_field(code[0]) == Register::sp;
  const bool no_base = mode == 0 && rm_field(code[has_sib ? 1 : 0]) == Register::bp;
  return code + (has_sib ? 2 : 1) + (mode == 1 ? 1 : mode == 2 || no_base ? 4 : 0);
}

// Whether the operand at `code` is a slot of the stack frame.
inline bool is_frame_slot(const std::uint8_t* code) {
  if (is_register_operand(code[0])) return false;
  if (rm_field(code[0]) == Register::bp) return code[0] >> 6 != 0;
  return rm_field(code[0]) == Register::sp && code[1] == 0x24;
}

constexpr bool is_jump_or_nop(std::uint8_t opcode) {
  return opcode == short_jump || opcode == near_jump || opcode == nop;
}

// The instruction that runs after the jump or nop at `code`.
inline const std::uint8_t* after_jump_or_nop(const std::uint8_t* code) {
  if (code[0] == nop) return code + 1;
  if (code[0] == short_jump) return code + 2 + static_cast<std::int8_t>(code[1]);
  std::int32_t distance = 0;
  __builtin_memcpy(&distance, code + 1, sizeof distance);
  return code + 5 + std::intptr_t{distance};
}

// Where the `je` or `jne` at `code` goes after a test of what is not zero; null if it is neither.
inline const std::uint8_t* after_branch_on_nonzero(const std::uint8_t* code) {
  constexpr std::uint8_t short_je = 0x74, two_byte = 0x0f, near_je = 0x84;
  const bool is_near = code[0] == two_byte;
  const std::uint8_t opcode = code[is_near ? 1 : 0];
  if ((opcode & 0xfe) != (is_near ? near_je : short_je)) return nullptr;
  const std::uint8_t* next = code + (is_near ? 6 : 2);
  if (!(opcode & 1)) return next;
  return next + static_cast<std::intptr_t>(is_near ? constant_at<std::int32_t>(code + 2)
                                                   : constant_at<std::int8_t>(code + 1));
}

// Where the call at `code` returns to; null if that is no call.
inline const std::uint8_t* after_call(const std::uint8_t* code) {
  if (code[0] == call) return code + 5;
  if (code[0] == 0x67) return code[1] == call ? code + 6 : nullptr;  // A relaxed GOT call.
  return code[0] == 0xff && ((code[1] >> 3) & 7) == 2 ? skip_operand(code + 1) : nullptr;
}

}  // namespace baton::x86
