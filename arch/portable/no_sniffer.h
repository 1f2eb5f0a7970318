// The answers that are safe without reading any code. Every returned object stays in the pool.
#pragma once

#include <cstdint>

namespace baton::portable {

struct NoSniffer {
  using Code = const std::uint8_t*;

  static Code usual(Code) { return nullptr; }
  static bool might_match(Code) { return false; }
  static Code any(Code) { return nullptr; }
  static bool is_promise(Code) { return false; }
  static bool leads_to_promise(Code) { return false; }
};

struct UnknownCallers {
  using Code = const std::uint8_t*;
  struct Registers {};

  static Code direct_target(Code) { return nullptr; }
  static Code target_of_next_call(Code, const Registers&) { return nullptr; }
  static bool usually_leads_to(Code, Code) { return false; }
  static bool leads_to(Code, Code, const Registers&) { return false; }
  static bool may_be_epilogue(Code) { return false; }
  static Code after_epilogues(Code site, const Registers&) { return site; }
  static bool drops_result(Code) { return false; }
  static bool is_leaf(Code) { return false; }
};

}  // namespace baton::portable
