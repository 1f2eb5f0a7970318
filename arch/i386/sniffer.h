// The i386 caller sniffer.
//
// Given a return address, it says where the caller's next call will return to, provided that the
// code up to it only tidies its frame and passes the result on as the first argument. Otherwise it
// gives null. The marker `mov ebp, ebp` proves nothing either way, because clang often moves it or
// leaves it out. A byte is read only once those before it prove it part of an instruction that is
// about to run.
#pragma once

#include <cstdint>

#include "../x86/epilogue.h"

// Not `i386`, which compilers define as a macro.
namespace baton::x86_32 {

namespace detail {

using namespace x86;

inline constexpr std::uint8_t load_eax_from_address = 0xa1;
inline constexpr std::uint8_t store_constant = 0xc7;
inline constexpr std::uint8_t subtract_from_sp = 0xec;

// Follows the result from eax to the top of the stack, one instruction at a time.
class Tracker {
 public:
  bool result_is_argument() const { return on_top_; }

  // The instruction that runs after the one at `code`; null if a claim would not do that one.
  const std::uint8_t* step(const std::uint8_t* code) {
    const std::uint8_t opcode = code[0];
    if (is_jump_or_nop(opcode)) return after_jump_or_nop(code);
    if ((opcode & 0xf8) == push) return move_stack(code + 1, holds(rm_field(opcode)) == result);
    if ((opcode & 0xf8) == pop) return assign(rm_field(opcode), other, move_stack(code + 1, false));
    if (opcode == arithmetic_with_byte || opcode == arithmetic_with_word) {
      return step_arithmetic(code + 1, opcode == arithmetic_with_byte ? 1 : 4);
    }
    if (opcode == load_eax_from_address) return assign(Register::ax, other, code + 5);
    if (opcode == test) {
      const bool of_result = is_register_operand(code[1]) && holds(reg_field(code[1])) == result &&
                             reg_field(code[1]) == rm_field(code[1]);
      return of_result ? after_branch_on_nonzero(code + 2) : nullptr;
    }
    if (opcode == store) return step_store(code + 1);
    if (opcode == load) return step_load(code + 1);
    // Windows keeps the state of its exception handling in the frame.
    if (opcode == store_constant && is_local(code + 1)) return skip_operand(code + 1) + 4;
    return nullptr;
  }

 private:
  enum Value : std::uint8_t { other, result, stack_top };

  Value holds(Register source) const {
    return source == Register::sp ? stack_top : registers_[static_cast<int>(source)];
  }

  // Windows addresses a realigned frame by esi.
  static bool is_local(const std::uint8_t* operand) {
    const bool by_esi = !is_register_operand(operand[0]) && rm_field(operand[0]) == Register::si;
    return by_esi || is_frame_slot(operand);
  }

  bool is_stack_top(const std::uint8_t* operand) const {
    if (operand[0] >> 6 != 0 || rm_field(operand[0]) == Register::bp) return false;
    if (rm_field(operand[0]) == Register::sp) return operand[1] == 0x24;
    return holds(rm_field(operand[0])) == stack_top;
  }

  const std::uint8_t* move_stack(const std::uint8_t* next, bool pushes_result) {
    on_top_ = pushes_result;
    return next;
  }

  const std::uint8_t* assign(Register target, Value value, const std::uint8_t* next) {
    if (target == Register::sp) return nullptr;
    registers_[static_cast<int>(target)] = value;
    return next;
  }

  const std::uint8_t* step_arithmetic(const std::uint8_t* operand, int constant_size) {
    if (operand[0] == add_to_sp || operand[0] == subtract_from_sp) {
      return move_stack(operand + 1 + constant_size, false);
    }
    // With -Oz, `or` and `and` set the state of exception handling.
    const unsigned operation = (operand[0] >> 3) & 7;
    const bool sets_state = (operation == 1 || operation == 4) && is_local(operand);
    return sets_state ? skip_operand(operand) + constant_size : nullptr;
  }

  const std::uint8_t* step_store(const std::uint8_t* operand) {
    const Value value = holds(reg_field(operand[0]));
    if (is_register_operand(operand[0])) return assign(rm_field(operand[0]), value, operand + 1);
    if (is_stack_top(operand)) {
      on_top_ = value == result;
    } else if (is_local(operand)) {
      spilled_ = spilled_ || value == result;
    } else {
      return nullptr;
    }
    return skip_operand(operand);
  }

  // A load from the frame after a spill is taken for its reload; the claim checks the object.
  const std::uint8_t* step_load(const std::uint8_t* operand) {
    const Value value = spilled_ && is_local(operand) ? result : other;
    return assign(reg_field(operand[0]), value, skip_operand(operand));
  }

  Value registers_[8] = {result};
  bool spilled_ = false;
  bool on_top_ = false;
};

[[gnu::noinline]] inline const std::uint8_t* follow(const std::uint8_t* code) {
  constexpr int most_instructions = 14;
  Tracker tracker;
  for (int i = 0; code && i < most_instructions; ++i) {
    if (const std::uint8_t* next = after_call(code)) {
      return tracker.result_is_argument() ? next : nullptr;
    }
    code = tracker.step(code);
  }
  return nullptr;
}

}  // namespace detail

struct Sniffer {
  // The usual shapes alone: perhaps an argument pop, perhaps the marker or a copy of the result,
  // then a store or a push, and a direct call.
  static const std::uint8_t* usual(const std::uint8_t* code) {
    using namespace detail;
    constexpr std::uint8_t marker = 0xed, to_ebx = 0xc3, to_esi = 0xc6, to_edi = 0xc7;
    if (code[0] == arithmetic_with_byte && code[1] == add_to_sp) code += 3;
    if (code[0] == store &&
        (code[1] == marker || code[1] == to_ebx || code[1] == to_esi || code[1] == to_edi)) {
      code += 2;
    }
    if (code[0] == push) return code[1] == call ? code + 6 : nullptr;
    const bool matches = code[0] == store && code[1] == 0x04 && code[2] == 0x24 && code[3] == call;
    return matches ? code + 8 : nullptr;
  }

  // The plugin does not serve this processor.
  static bool is_promise(const std::uint8_t*) { return false; }
  static bool leads_to_promise(const std::uint8_t*) { return false; }

  // Where it is false, any() gives null. Too many instructions may come first to rule one out.
  static bool might_match(const std::uint8_t*) { return true; }

  static const std::uint8_t* any(const std::uint8_t* code) {
    return might_match(code) ? detail::follow(code) : nullptr;
  }
};

}  // namespace baton::x86_32
