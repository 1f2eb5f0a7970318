// The ARM and Thumb instructions that come between a call and its claim, or in a linker's stub.
// A Code keeps its lowest bit, which is set for Thumb, just as return addresses and IMPs do.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "../risc/shapes.h"

namespace baton::arm {

using risc::Code;
using risc::field;
using risc::sign_extend;

inline bool is_thumb(Code code) { return reinterpret_cast<std::uintptr_t>(code) & 1; }

inline std::uint32_t fetch_thumb(Code code) { return risc::fetch_half(code - 1); }

inline std::uint32_t fetch_arm(Code code) {
  std::uint32_t word = 0;
  std::memcpy(&word, code, sizeof word);
  return std::endian::native == std::endian::little ? word : __builtin_bswap32(word);
}

// bl, or blx to a fixed address.
constexpr bool is_arm_call(std::uint32_t bits) { return bits >> 24 == 0xeb || bits >> 25 == 0x7d; }
inline bool is_thumb_call(Code code) {
  return fetch_thumb(code) >> 11 == 0x1e && fetch_thumb(code + 2) >> 14 == 3;
}

// For b, bl and blx.
inline Code arm_branch_target(Code code) {
  const std::uint32_t bits = fetch_arm(code);
  const Code target = code + 8 + (static_cast<std::int32_t>(bits << 8) >> 6);
  return bits >> 28 == 0xf ? target + (field(bits, 24, 1) << 1 | 1) : target;
}

// For b.w, bl and blx.
inline Code thumb_branch_target(Code code) {
  const std::uint32_t first = fetch_thumb(code), second = fetch_thumb(code + 2);
  // Each of these two bits is inverted where it differs from the sign.
  const std::uint32_t inverted = (~second >> 13 & 1) << 23 | (~second >> 11 & 1) << 22;
  const std::int32_t distance = sign_extend(first << 12 | field(second, 0, 11) << 1, 23);
  const Code target = code + 4 + (distance ^ static_cast<std::int32_t>(inverted));
  const bool stays_thumb = field(second, 12, 1);
  return stays_thumb ? target : target - (reinterpret_cast<std::uintptr_t>(target) & 3);
}

// A Set for risc/shapes.h. It knows no conditional instruction, and so not Thumb's `it` either.
class Instructions {
  using Step = risc::Step;
  using enum risc::Action;

 public:
  static constexpr unsigned result = 0, ip = 12, sp = 13, lr = 14, pc = 15;
  // r7 and r11 are frame pointers; r6 serves where a frame is both realigned and of varying size.
  static constexpr std::uint32_t frame_bases = 1U << sp | 1U << 11 | 1U << 7 | 1U << 6;

  static Step decode(Code code) {
    if (!is_thumb(code)) return decode_arm(fetch_arm(code), code);
    const std::uint32_t first = fetch_thumb(code);
    return first < 0xe800 ? decode_narrow(first, code)
                          : decode_wide(first << 16 | fetch_thumb(code + 2), code);
  }

 private:
  static Step decode_arm(std::uint32_t bits, Code code) {
    const Code next = code + 4;
    const unsigned rn = field(bits, 16, 4), rd = field(bits, 12, 4), rm = field(bits, 0, 4);
    const std::uint32_t low = field(bits, 0, 12);
    if (is_arm_call(bits)) return {call, next};
    if (bits >> 24 == 0xea) return {jump, arm_branch_target(code)};
    if (bits >> 4 == 0xe12fff3) return {call_register, next, lr, rm};
    if (bits >> 4 == 0xe12fff1) return {move, next, pc, rm};  // bx
    const std::uint32_t constant = std::rotr(low & 0xff, static_cast<int>(low >> 8) * 2);
    switch (bits >> 20) {
      case 0xe08:
        return low == rm ? Step{add_register, next, rd, rn, rm} : Step{};
      case 0xe1a:
        return low == rm ? Step{move, next, rd, rm} : Step{};
      case 0xe24:
        return {add, next, rd, rn, -constant};
      case 0xe28:
        return {add, next, rd, rn, constant};
      case 0xe30:
        return {set, next, rd, 0, rn << 12 | low};
      case 0xe34:
        return {set_top, next, rd, rd, rn << 12 | low};
      case 0xe3a:
        return {set, next, rd, 0, constant};
      case 0xe50:
      case 0xe58:
        return {store, next, rd, rn};
      case 0xe51:
        return {load, next, rd, rn, -low};
      case 0xe59:
        return {load, next, rd, rn, low};
      case 0xe5b:  // This changes its base too, which matters to nobody once it has jumped.
        return rd == pc ? Step{load, next, rd, rn, low} : Step{};
      default:
        return {};
    }
  }

  static Step decode_narrow(std::uint32_t bits, Code code) {
    const Code next = code + 2;
    const unsigned rd = field(bits, 7, 1) << 3 | field(bits, 0, 3), rm = field(bits, 3, 4);
    const unsigned high = field(bits, 8, 3);
    const std::uint32_t offset = field(bits, 0, 8) * 4;
    // Unlike bx, these two would stay in Thumb if they wrote pc.
    if (bits >> 8 == 0x44 && rd != pc) return {add_register, next, rd, rd, rm};
    if (bits >> 8 == 0x46 && rd != pc) return {move, next, rd, rm};
    if ((bits & 0xff87) == 0x4700) return {move, next, pc, rm};  // bx
    if ((bits & 0xff87) == 0x4780) return {call_register, next, lr, rm};
    if (bits >> 8 == 0xb0) return {compute, next, sp, sp};  // add, sub
    switch (bits >> 11) {
      case 0x03:  // adds, subs
        return {compute, next, field(bits, 0, 3), field(bits, 3, 3)};
      case 0x04:
        return {set, next, high, 0, field(bits, 0, 8)};
      case 0x06:  // adds
      case 0x07:  // subs
        return {compute, next, high, high};
      case 0x09:
        return {load, next, high, pc, offset};
      case 0x0c:
        return {store, next, field(bits, 0, 3), field(bits, 3, 3)};
      case 0x0d:
        return {load, next, field(bits, 0, 3), field(bits, 3, 3), field(bits, 6, 5) * 4};
      case 0x12:
        return {store, next, high, sp};
      case 0x13:
        return {load, next, high, sp, offset};
      case 0x15:
        return {add, next, high, sp, offset};
      case 0x1c:
        return {jump, code + 4 + sign_extend(bits << 1, 12)};
      default:
        return {};
    }
  }

  static Step decode_wide(std::uint32_t bits, Code code) {
    const Code next = code + 4;
    const unsigned rn = field(bits, 16, 4), rt = field(bits, 12, 4), rd = field(bits, 8, 4);
    if (is_thumb_call(code)) return {call, next};
    if ((bits & 0xf800d000) == 0xf0009000) return {jump, thumb_branch_target(code)};
    if (bits >> 20 == 0xf8c || (bits & 0xfff00f00) == 0xf8400c00) return {store, next, rt, rn};
    if (bits >> 20 == 0xf8d) return {load, next, rt, rn, field(bits, 0, 12)};
    if (bits >> 16 == 0xf85f) return {load, next, rt, pc, -field(bits, 0, 12)};
    if ((bits & 0xfff00f00) == 0xf8500c00) return {load, next, rt, rn, -(bits & 0xff)};
    const std::uint32_t constant =
        rn << 12 | field(bits, 26, 1) << 11 | field(bits, 12, 3) << 8 | field(bits, 0, 8);
    switch (bits & 0xfbf08000) {
      case 0xf0400000:  // orr, mov.w
      case 0xf1000000:  // add.w
      case 0xf1a00000:  // sub.w
      case 0xf2000000:  // addw
      case 0xf2a00000:  // subw
        return {compute, next, rd, rn};
      case 0xf2400000:
        return {set, next, rd, 0, constant};
      case 0xf2c00000:
        return {set_top, next, rd, rd, constant};
      default:
        return {};
    }
  }
};

}  // namespace baton::arm
