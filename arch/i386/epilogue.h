// Follows i386 epilogues, to find the code that really receives a function's result.
//
// With arguments on the stack, clang cannot reach objc_autoreleaseReturnValue() by a jump: it calls
// it and then returns. So the caller to sniff is a frame further up. This plays the instructions
// that are about to run, and reads only the words of the stack that they will read.
#pragma once

#include <cstdint>
#include <cstring>

#include "../x86/instructions.h"

namespace baton::x86_32 {

// The two registers that locate a frame.
struct Frame {
  std::uintptr_t esp;
  std::uintptr_t ebp;
};

namespace detail {

using namespace x86;

inline constexpr std::uint8_t push = 0x50;
inline constexpr std::uint8_t pop = 0x58;
inline constexpr std::uint8_t arithmetic_with_word = 0x81;
inline constexpr std::uint8_t arithmetic_with_byte = 0x83;
inline constexpr std::uint8_t add_to_esp = 0xc4;
inline constexpr std::uint8_t ret = 0xc3;

template <typename T>
std::uintptr_t constant_at(const std::uint8_t* code) {
  T constant = 0;
  std::memcpy(&constant, code, sizeof constant);
  return static_cast<std::uintptr_t>(std::intptr_t{constant});
}

constexpr bool locates_frame(Register target) {
  return target == Register::sp || target == Register::bp;
}

// Plays the instruction at `code` and returns the next; null if it is no part of an epilogue.
template <typename ReadStack>
const std::uint8_t* play(const std::uint8_t* code, Frame& frame, ReadStack read_stack) {
  constexpr std::uint8_t lea = 0x8d, esp_from_ebp_plus_byte = 0x65, ebp_to_esp = 0xec;
  constexpr std::uint8_t leave = 0xc9, fs_prefix = 0x64, store_eax_at_address = 0xa3;
  const auto pop_word = [&] { return read_stack((frame.esp += 4) - 4); };

  if ((code[0] & 0xf8) == pop && rm_field(code[0]) != Register::sp) {
    const std::uintptr_t word = pop_word();
    if (rm_field(code[0]) == Register::bp) frame.ebp = word;
    return code + 1;
  }
  switch (code[0]) {
    case ret:
      return reinterpret_cast<const std::uint8_t*>(pop_word());
    case leave:
      frame.esp = frame.ebp;
      frame.ebp = pop_word();
      return code + 1;
    case arithmetic_with_byte:
      if (code[1] != add_to_esp) return nullptr;
      frame.esp += constant_at<std::int8_t>(code + 2);
      return code + 3;
    case arithmetic_with_word:
      if (code[1] != add_to_esp) return nullptr;
      frame.esp += constant_at<std::int32_t>(code + 2);
      return code + 6;
    case lea:
      if (code[1] != esp_from_ebp_plus_byte) return nullptr;
      frame.esp = frame.ebp + constant_at<std::int8_t>(code + 2);
      return code + 3;
    case store:
      if (code[1] == ebp_to_esp) {
        frame.esp = frame.ebp;
        return code + 2;
      }
      return is_register_operand(code[1]) && !locates_frame(rm_field(code[1])) ? code + 2 : nullptr;
    case load:
      return locates_frame(reg_field(code[1])) ? nullptr : skip_operand(code + 1);
    case fs_prefix:  // Windows unlinks the frame's exception handler.
      if (code[1] == store_eax_at_address) return code + 6;
      return code[1] == store ? skip_operand(code + 2) : nullptr;
    default:
      return is_jump_or_nop(code[0]) ? after_jump_or_nop(code) : nullptr;
  }
}

}  // namespace detail

// The last return address that is reached from `code` by epilogues alone, which may be `code`.
// `frame` is as it will be at `code`.
template <typename ReadStack>
const std::uint8_t* skip_epilogues(const std::uint8_t* code, Frame frame, ReadStack read_stack) {
  constexpr int most_instructions = 32;
  const std::uint8_t* receiver = code;
  for (int i = 0; code && i < most_instructions; ++i) {
    const bool returns = code[0] == detail::ret;
    code = detail::play(code, frame, read_stack);
    if (returns && code) receiver = code;
  }
  return receiver;
}

}  // namespace baton::x86_32
