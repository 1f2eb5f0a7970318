// The caller sniffer for ARM and Thumb code.
//
// Given a return address, it says where the caller's next call will return to, provided that the
// code up to it only moves values about and passes the result on. Otherwise it gives null. The
// marker `mov r7, r7` is one such move and is not required, since optimised clang 22 leaves it out.
// An instruction is read only once those before it prove that it is about to run.
#pragma once

#include "decoder.h"

namespace baton::arm {

struct Sniffer {
  // The usual shapes alone: the marker or a copy of the result, then a direct call.
  static Code usual(Code code) {
    if (is_thumb(code)) {
      const std::uint32_t first = fetch_thumb(code);
      const bool moves =
          first == 0x463f || (first & 0xfff8) == 0x4600 || (first & 0xfffc) == 0x4680;
      return moves && is_thumb_call(code + 2) ? code + 6 : nullptr;
    }
    const std::uint32_t first = fetch_arm(code);
    // Rotated, the instructions that copy r0 to r0 up to r11 are consecutive numbers.
    const bool moves = first == 0xe1a07007 || std::rotr(first - 0xe1a00000, 12) < Instructions::ip;
    return moves && is_arm_call(fetch_arm(code + 4)) ? code + 8 : nullptr;
  }

  // The plugin leaves code for this CPU as it is.
  static bool is_promise(Code) { return false; }
  static bool leads_to_promise(Code) { return false; }

  // A cheap test that most reloads, comparisons and pops fail. Where it is false, any() gives null.
  static bool might_match(Code code) {
    if (is_thumb(code)) {
      constexpr std::uint32_t groups = 0xd06413d8;  // A bit for each value of the top five.
      return (groups >> (fetch_thumb(code) >> 11)) & 1;
    }
    // Bit 20 makes an instruction load or set the flags, unless it is a branch. Constants are
    // loaded through pc.
    const std::uint32_t first = fetch_arm(code);
    return !field(first, 20, 1) || field(first, 25, 3) == 5 ||
           field(first, 16, 4) == Instructions::pc;
  }

  static Code any(Code code) { return risc::claim_site_after<Instructions>(code); }
};

}  // namespace baton::arm
