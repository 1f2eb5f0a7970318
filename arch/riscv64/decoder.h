// The RISC-V instructions that come between a call and its claim, compressed or not.
#pragma once

#include <cstdint>

#include "../risc/shapes.h"

namespace baton::riscv64 {

using risc::Code;
using risc::fetch_half;
using risc::field;
using risc::sign_extend;

// Code is aligned to two bytes only.
inline std::uint32_t fetch(Code code) { return fetch_half(code) | fetch_half(code + 2) << 16; }

// These two need only an instruction's first half.
constexpr bool is_jal_ra(std::uint32_t bits) { return (bits & 0xfff) == 0x0ef; }
constexpr bool is_auipc_ra(std::uint32_t bits) { return (bits & 0xfff) == 0x097; }

// Whether this is the second instruction of a call that the linker has not relaxed.
inline bool is_jalr_ra_ra(Code code) {
  return fetch_half(code) == 0x80e7 && field(fetch_half(code + 2), 0, 4) == 0;
}

// The end of the direct call that starts with `first` at `code`; null if it is none.
inline Code after_direct_call(Code code, std::uint32_t first) {
  if (is_jal_ra(first)) return code + 4;
  return is_auipc_ra(first) && is_jalr_ra_ra(code + 4) ? code + 8 : nullptr;
}

constexpr std::int32_t jal_distance(std::uint32_t bits) {
  return sign_extend(bits >> 31, 1) * (1 << 20) +
         static_cast<std::int32_t>((bits & 0xff000) | field(bits, 20, 1) << 11 |
                                   field(bits, 21, 10) << 1);
}

// A Set for risc/shapes.h. It takes both instructions of a direct call as one step.
class Instructions {
  using Step = risc::Step;
  using enum risc::Action;

 public:
  static constexpr unsigned zero = 0, ra = 1, sp = 2, s0 = 8, s1 = 9, result = 10;
  static constexpr unsigned pc = 32;  // No instruction names it.
  // s1 serves where a frame is both realigned and of varying size.
  static constexpr std::uint32_t frame_bases = 1U << sp | 1U << s0 | 1U << s1;

  static Step decode(Code code) {
    const std::uint32_t first = fetch_half(code);
    if ((first & 3) != 3) return decode_compressed(first, code);
    if (const Code end = after_direct_call(code, first)) return {call, end};
    return decode_full(fetch(code), code);
  }

 private:
  static Step decode_full(std::uint32_t bits, Code code) {
    const Code next = code + 4;
    const unsigned rd = field(bits, 7, 5), rs1 = field(bits, 15, 5);
    if ((bits & 0xfff) == 0x06f) return {jump, code + jal_distance(bits)};
    if ((bits & 0xfff07fff) == 0x000000e7) return {call_register, next, ra, rs1};
    if ((bits & 0x707f) == 0x3023) return {store, next, field(bits, 20, 5), rs1};
    if (rd == zero) return {};
    if ((bits & 0x707f) == 0x3003) return {load, next, rd, rs1};
    if ((bits & 0x7f) == 0x37) return {set, next, rd};                                   // lui
    if ((bits & 0x707f) == 0x0013) return {bits >> 20 ? compute : move, next, rd, rs1};  // addi
    if ((bits & 0x707f) == 0x001b) return {compute, next, rd, rs1};                      // addiw
    if ((bits & 0xbe00707f) == 0x00000033) return {compute, next, rd, rs1};              // add, sub
    return {};
  }

  static Step decode_compressed(std::uint32_t bits, Code code) {
    const Code next = code + 2;
    const unsigned rd = field(bits, 7, 5), rs2 = field(bits, 2, 5);
    const unsigned short_operand = s0 + field(bits, 2, 3), short_base = s0 + field(bits, 7, 3);
    switch (bits & 0xe003) {
      case 0x0001:  // c.addi
      case 0x2001:  // c.addiw
        return {compute, next, rd, rd};
      case 0x4001:  // c.li
        return {set, next, rd};
      case 0x6001:  // c.addi16sp, c.lui
        return {rd == sp ? compute : set, next, rd, rd};
      case 0x6000:
        return {load, next, short_operand, short_base};
      case 0xe000:
        return {store, next, short_operand, short_base};
      case 0x6002:
        return {load, next, rd, sp};
      case 0xe002:
        return {store, next, rs2, sp};
      case 0xa001:
        return {jump, code + compressed_jump_distance(bits)};
      case 0x8002:
        if (rs2 != zero)
          return {field(bits, 12, 1) ? compute : move, next, rd, rs2};  // c.add, c.mv
        return field(bits, 12, 1) && rd != zero ? Step{call_register, next, ra, rd} : Step{};
      default:
        return {};
    }
  }

  static constexpr std::int32_t compressed_jump_distance(std::uint32_t bits) {
    return sign_extend(field(bits, 12, 1) << 11 | field(bits, 11, 1) << 4 | field(bits, 9, 2) << 8 |
                           field(bits, 8, 1) << 10 | field(bits, 7, 1) << 6 |
                           field(bits, 6, 1) << 7 | field(bits, 3, 3) << 1 | field(bits, 2, 1) << 5,
                       12);
  }
};

}  // namespace baton::riscv64
