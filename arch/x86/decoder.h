// Decodes the everyday instructions of i386 and x86-64, far enough to follow values in registers.
// No byte beyond the instruction is read.
#pragma once

#include <cstdint>

#include "instructions.h"

namespace baton::x86 {

// A bit for each general register, by its number.
using RegisterSet = std::uint32_t;
inline constexpr int no_register = -1;

constexpr RegisterSet set_of(int number) { return number == no_register ? 0 : 1U << number; }
constexpr RegisterSet set_of(Register name) { return set_of(static_cast<int>(name)); }

// Stands for base + index * scale + displacement, or for the word of memory at that address.
struct Operand {
  int base = no_register;
  int index = no_register;
  unsigned scale = 1;
  std::uintptr_t displacement = 0;
  bool in_memory = false;

  bool operator==(const Operand&) const = default;
  RegisterSet registers() const { return set_of(base) | set_of(index); }
};

enum class Action {
  unknown,
  nothing,
  copy,   // `source`, a whole word, goes to the one register in `writes`.
  spill,  // A register goes to the memory that `source` names.
  other,  // Only `reads` and `writes` are known.
  jump,   // `source` is the destination, here and in the two below.
  branch,
  call,
};

struct Instruction {
  Action action = Action::unknown;
  const std::uint8_t* next = nullptr;
  Operand source{};
  RegisterSet reads = 0;  // A register that is written in part counts as read too.
  RegisterSet writes = 0;
  bool tests_part = false;  // It tests less than a whole register against itself.

  // Null unless the destination is part of the instruction.
  const std::uint8_t* fixed_destination() const {
    const bool fixed = !source.in_memory && source.registers() == 0;
    return fixed ? reinterpret_cast<const std::uint8_t*>(source.displacement) : nullptr;
  }
};

// `Wide` is true for x86-64.
template <bool Wide>
class Decoder {
 public:
  static Instruction decode(const std::uint8_t* code) { return Decoder(code).instruction(); }

 private:
  static constexpr RegisterSet stack = set_of(Register::sp);

  explicit Decoder(const std::uint8_t* code) : code_(code) {}

  Instruction instruction() {
    // The others change nothing that matters here: bnd, notrack, padding, and a choice of vector.
    for (; *code_ == 0x66 || *code_ == 0xf2 || *code_ == 0xf3 || *code_ == 0x2e || *code_ == 0x3e;
         ++code_) {
      half_size_ = half_size_ || *code_ == 0x66;
    }
    if (*code_ == 0x67 && code_[1] == call) ++code_;  // A relaxed GOT call.
    if (Wide && is_rex(*code_)) rex_ = *code_++;
    const std::uint8_t opcode = *code_++;
    if (opcode == 0x0f) return two_byte(*code_++);
    if (opcode < 0x40) return (opcode & 7) < 4 ? arithmetic(opcode) : Instruction{};

    const int named = extend(opcode, 1);
    switch (opcode & 0xf8) {
      case 0x50:  // push
        return other(set_of(named) | stack, stack);
      case 0x58:  // pop
        return overwrite(named, stack, stack);
      case 0x70:
      case 0x78:
        return relative<std::int8_t>(Action::branch);
      case 0xb8:
        if (half_size_) return {};
        return copy(named, {.displacement = rex_ & 8 ? take<std::uint64_t>() : take<unsigned>()});
      default:
        return one_byte(opcode);
    }
  }

  Instruction one_byte(std::uint8_t opcode) {
    const int full_immediate = half_size_ ? 2 : 4;
    switch (opcode) {
      case nop:
        return rex_ ? Instruction{} : Instruction{Action::nothing, code_};
      case call:
        return relative<std::int32_t>(Action::call);
      case near_jump:
        return relative<std::int32_t>(Action::jump);
      case short_jump:
        return relative<std::int8_t>(Action::jump);
      case 0xa1:  // Loads eax from an address.
        if (Wide || half_size_) return {};
        return copy(0, {.displacement = take<unsigned>(), .in_memory = true});
      case 0x80:  // Arithmetic and shifts by a constant, and stores of one.
      case 0xc6:
        return modify(1, true);
      case 0x83:
      case 0xc1:
        return modify(1, false);
      case 0x81:
      case 0xc7:
        return modify(full_immediate, false);
      case 0x84:  // test
      case 0x85:
        read_operands(0, opcode == 0x84);
        return {Action::other,
                code_,
                {},
                set_of(reg_) | rm_.registers(),
                0,
                rm_ == Operand{.base = reg_} && (opcode == 0x84 || (Wide && !(rex_ & 8)))};
      case store:
        read_operands();
        if (rm_.in_memory) return {Action::spill, code_, rm_, set_of(reg_) | rm_.registers()};
        return move(rm_.base, {.base = reg_});
      case load:
        read_operands();
        return move(reg_, rm_);
      case 0x8d:  // lea
        read_operands();
        rm_.in_memory = false;
        return move(reg_, rm_);
      case 0xff:
        return call_or_jump();
      default:
        return {};
    }
  }

  Instruction two_byte(std::uint8_t opcode) {
    if ((opcode & 0xf0) == 0x80) return relative<std::int32_t>(Action::branch);
    switch (opcode) {
      case 0x1e:  // Landing pads.
        return (*code_ & 0xfe) == 0xfa ? Instruction{Action::nothing, code_ + 1} : Instruction{};
      case 0x1f:
        read_operands();
        return {Action::nothing, code_};
      case 0x10:  // Moves and clearing of vector registers.
      case 0x11:
      case 0x28:
      case 0x29:
      case 0x57:
        read_operands();
        return other(rm_.in_memory ? rm_.registers() : 0, 0);
      case 0xb6:  // movzx
      case 0xb7:
        read_operands();
        return rm_.in_memory ? overwrite(reg_, rm_.registers(), 0) : Instruction{};
      default:
        return {};
    }
  }

  Instruction arithmetic(std::uint8_t opcode) {
    read_operands(0, (opcode & 1) == 0);
    const bool clears = (opcode == 0x31 || opcode == 0x33) && !rm_.in_memory && rm_.base == reg_;
    if (clears) return overwrite(reg_, 0, 0);
    const RegisterSet both = set_of(reg_) | rm_.registers();
    return other(both, both);
  }

  Instruction modify(int immediate_size, bool of_byte) {
    read_operands(immediate_size, of_byte);
    return other(rm_.registers(), rm_.in_memory ? 0 : rm_.registers());
  }

  Instruction call_or_jump() {
    const unsigned operation = (*code_ >> 3) & 7;
    if (half_size_ || (operation != 2 && operation != 4)) return {};
    read_operands();
    return {operation == 2 ? Action::call : Action::jump, code_, rm_, rm_.registers()};
  }

  template <typename Distance>
  Instruction relative(Action action) {
    if (half_size_) return {};
    const std::uintptr_t distance = take<Distance>();
    return {action, code_, {.displacement = reinterpret_cast<std::uintptr_t>(code_) + distance}};
  }

  Instruction other(RegisterSet reads, RegisterSet writes) const {
    return {Action::other, code_, {}, reads, writes};
  }

  Instruction overwrite(int target, RegisterSet reads, RegisterSet also_writes) const {
    return other(reads | (half_size_ ? set_of(target) : 0), set_of(target) | also_writes);
  }

  Instruction copy(int target, Operand source) const {
    return {Action::copy, code_, source, source.registers(), set_of(target)};
  }

  Instruction move(int target, Operand source) const {
    const bool whole_word = Wide ? (rex_ & 8) != 0 : !half_size_;
    return whole_word ? copy(target, source) : overwrite(target, source.registers(), 0);
  }

  // A three-bit field, with the bit of the REX prefix that belongs to it.
  int extend(unsigned field, unsigned rex_bit) const {
    return static_cast<int>((field & 7) | (rex_ & rex_bit ? 8U : 0U));
  }

  template <typename T>
  std::uintptr_t take() {
    code_ += sizeof(T);
    return constant_at<T>(code_ - sizeof(T));
  }

  // Reads the ModRM byte and all that follows it into reg_ and rm_.
  void read_operands(int immediate_size = 0, bool of_bytes = false) {
    const unsigned modrm = *code_++;
    const unsigned mode = modrm >> 6;
    // Without a REX prefix, byte registers 4 to 7 are parts of registers 0 to 3.
    const int mask = of_bytes && !rex_ ? 3 : 15;
    reg_ = extend(modrm >> 3, 4) & mask;
    rm_ = {.base = extend(modrm, 1), .in_memory = mode != 3};
    const bool has_sib = rm_.in_memory && (modrm & 7) == 4;
    if (!rm_.in_memory) rm_.base &= mask;
    if (has_sib) {
      const unsigned sib = *code_++;
      rm_.base = extend(sib, 1);
      rm_.index = extend(sib >> 3, 2) == 4 ? no_register : extend(sib >> 3, 2);
      rm_.scale = 1U << (sib >> 6);
    }
    const bool no_base = mode == 0 && (rm_.base & 7) == 5;
    if (no_base) rm_.base = no_register;
    if (mode == 1) rm_.displacement = take<std::int8_t>();
    if (mode == 2 || no_base) rm_.displacement = take<std::int32_t>();
    code_ += immediate_size;
    if (Wide && no_base && !has_sib) rm_.displacement += reinterpret_cast<std::uintptr_t>(code_);
  }

  const std::uint8_t* code_;
  unsigned rex_ = 0;
  bool half_size_ = false;
  int reg_ = no_register;
  Operand rm_;
};

}  // namespace baton::x86
