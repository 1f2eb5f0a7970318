// The RISC-V caller sniffer.
//
// Given a return address, it says where the caller's next call will return to, provided that the
// code up to it only moves values about and passes the result on. Otherwise it gives null. clang
// puts no marker here, so the claim's check of that call's target is what tells ARC code from other
// code. An instruction is read only once those before it prove that it is about to run.
#pragma once

#include "decoder.h"

namespace baton::riscv64 {

struct Sniffer {
  // The usual shapes alone: a direct call, perhaps after a compressed copy of the result.
  static Code usual(Code code) {
    std::uint32_t first = fetch_half(code);
    if ((first & 0xf07f) == 0x802a) {  // c.mv of a0
      code += 2;
      first = fetch_half(code);
    }
    return after_direct_call(code, first);
  }

  // The plugin leaves code for this CPU as it is.
  static bool is_promise(Code) { return false; }
  static bool leads_to_promise(Code) { return false; }

  // A cheap test that epilogues, reloads and branches fail. Where it is false, any() gives null.
  static bool might_match(Code code) {
    const std::uint32_t first = fetch_half(code);
    const bool is_compressed = (first & 3) != 3;
    const bool loads_or_branches = is_compressed
                                       ? (first & 0xe001) == 0x6000 || (first & 0xc003) == 0xc001
                                       : (first & 0x7f) == 0x03 || (first & 0x7f) == 0x63;
    return !loads_or_branches;
  }

  static Code any(Code code) { return risc::claim_site_after<Instructions>(code); }
};

}  // namespace baton::riscv64
