// ARM's sniffer for code that is known to be Thumb, with the lowest bit of addresses taken off.
#pragma once

#include "arm/sniffer.h"

struct ThumbSniffer {
  using Code = baton::arm::Code;
  using Sniffer = baton::arm::Sniffer;

  static Code usual(Code code) { return without_bit(Sniffer::usual(code + 1)); }
  static Code any(Code code) { return without_bit(Sniffer::any(code + 1)); }
  static bool might_match(Code code) { return Sniffer::might_match(code + 1); }

  static Code without_bit(Code site) { return site ? site - 1 : nullptr; }
};
