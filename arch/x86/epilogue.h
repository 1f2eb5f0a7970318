// Follows x86 epilogues, to find the code that really receives a function's result.
//
// A function may call objc_autoreleaseReturnValue() and then return, rather than jump to it: always
// on i386, and elsewhere if it is called by name without optimisation. So the caller to sniff is a
// frame further up. This plays the instructions that are about to run, and reads only the words of
// the stack that they will read.
#pragma once

#include <cstdint>

#include "instructions.h"

namespace baton::x86 {

// The two registers that locate a frame.
struct Frame {
  std::uintptr_t sp;
  std::uintptr_t bp;
};

inline constexpr std::uint8_t push = 0x50;
inline constexpr std::uint8_t pop = 0x58;
inline constexpr std::uint8_t arithmetic_with_word = 0x81;
inline constexpr std::uint8_t arithmetic_with_byte = 0x83;
inline constexpr std::uint8_t add_to_sp = 0xc4;
inline constexpr std::uint8_t ret = 0xc3;
inline constexpr std::uint8_t leave = 0xc9;

namespace detail {

constexpr bool locates_frame(Register target) {
  return target == Register::sp || target == Register::bp;
}

// Plays the instruction at `code` and returns the next; null if it is no part of an epilogue.
template <bool Wide, typename ReadStack>
const std::uint8_t* play(const std::uint8_t* code, Frame& frame, ReadStack read_stack) {
  constexpr std::uint8_t lea = 0x8d, sp_from_bp_plus_byte = 0x65, bp_to_sp = 0xec;
  constexpr std::uint8_t fs_prefix = 0x64, store_eax_at_address = 0xa3, rex_b = 0x41;
  constexpr std::uintptr_t word_size = Wide ? 8 : 4;
  const auto pop_word = [&] { return read_stack((frame.sp += word_size) - word_size); };

  const bool is_high = Wide && code[0] == rex_b;
  if (is_high) ++code;
  if ((code[0] & 0xf8) == pop && (is_high || rm_field(code[0]) != Register::sp)) {
    const std::uintptr_t word = pop_word();
    if (!is_high && rm_field(code[0]) == Register::bp) frame.bp = word;
    return code + 1;
  }
  if (is_high) return nullptr;
  if (is_jump_or_nop(code[0])) return after_jump_or_nop(code);
  if (code[0] == ret) return reinterpret_cast<const std::uint8_t*>(pop_word());
  if (code[0] == leave) {
    frame.sp = frame.bp;
    frame.bp = pop_word();
    return code + 1;
  }
  if (Wide && *code++ != rex_w) return nullptr;
  switch (code[0]) {
    case arithmetic_with_byte:
      if (code[1] != add_to_sp) return nullptr;
      frame.sp += constant_at<std::int8_t>(code + 2);
      return code + 3;
    case arithmetic_with_word:
      if (code[1] != add_to_sp) return nullptr;
      frame.sp += constant_at<std::int32_t>(code + 2);
      return code + 6;
    case lea:
      if (code[1] != sp_from_bp_plus_byte) return nullptr;
      frame.sp = frame.bp + constant_at<std::int8_t>(code + 2);
      return code + 3;
    case store:
      if (code[1] == bp_to_sp) {
        frame.sp = frame.bp;
        return code + 2;
      }
      return is_register_operand(code[1]) && !locates_frame(rm_field(code[1])) ? code + 2 : nullptr;
    case load:
      return locates_frame(reg_field(code[1])) ? nullptr : skip_operand(code + 1);
    case fs_prefix:  // 32-bit Windows unlinks the frame's exception handler.
      if (code[1] == store_eax_at_address) return code + 6;
      return code[1] == store ? skip_operand(code + 2) : nullptr;
    default:
      return nullptr;
  }
}

}  // namespace detail

// The last return address that is reached from `code` by epilogues alone, which may be `code`.
// `frame` is as it will be at `code`. `Wide` is true for x86-64.
template <bool Wide, typename ReadStack>
const std::uint8_t* skip_epilogues(const std::uint8_t* code, Frame frame, ReadStack read_stack) {
  constexpr int most_instructions = 32;
  const std::uint8_t* receiver = code;
  for (int i = 0; code && i < most_instructions; ++i) {
    const bool returns = code[0] == ret;
    code = detail::play<Wide>(code, frame, read_stack);
    if (returns && code) receiver = code;
  }
  return receiver;
}

}  // namespace baton::x86
