// The sniffers on arbitrary code: each ends, reads only what could run, and agrees with itself.
#include <cstring>

#include "aarch64/sniffer.h"
#include "fuzz.h"
#include "i386/sniffer.h"
#include "x86_64/sniffer.h"

namespace {

using Bytes = std::vector<std::uint8_t>;

// Real code never jumps to unmapped memory, so the input's jumps are shortened to stay within
// `reach` bytes, and there it is surrounded by instructions that stop every sniffer.
constexpr std::size_t reach = 256;

Bytes surround(const std::uint8_t* data, std::size_t size, std::uint8_t stop) {
  Bytes code(size + 2 * reach, stop);
  std::copy_n(data, size, code.begin() + reach);
  return code;
}

Bytes as_x86(const std::uint8_t* data, std::size_t size) {
  constexpr std::uint8_t ret = 0xc3;
  Bytes code = surround(data, size, ret);
  for (std::size_t i = reach; i < reach + size; ++i) {
    if (code[i] != baton::x86::near_jump) continue;
    if (code[i + 1] == baton::x86::near_jump) code[i + 1] = 0;
    std::memset(&code[i + 2], code[i + 1] >= 0x80 ? 0xff : 0, 3);
  }
  return code;
}

Bytes as_aarch64(const std::uint8_t* data, std::size_t size) {
  Bytes code = surround(data, size, 0);
  for (std::size_t i = reach; i < reach + size; i += 4) {
    if (!baton::aarch64::detail::is_jump(baton::aarch64::detail::fetch(&code[i]))) continue;
    const std::int32_t distance = static_cast<std::int8_t>(code[i]) / 4;
    const std::uint32_t jump = 0x14000000 | (static_cast<std::uint32_t>(distance) & 0x03ffffff);
    std::memcpy(&code[i], &jump, sizeof jump);
  }
  return code;
}

bool follows_x86_call(const std::uint8_t* site) {
  constexpr int longest_call = 7;
  for (int length = 2; length <= longest_call; ++length) {
    if (baton::x86::after_call(site - length) == site) return true;
  }
  return false;
}

bool follows_aarch64_call(const std::uint8_t* site) {
  using namespace baton::aarch64::detail;
  return is_direct_call(fetch(site - 4)) || is_indirect_call(fetch(site - 4));
}

template <typename Sniffer>
void check(const Bytes& code, bool (*follows_call)(const std::uint8_t*)) {
  const std::uint8_t* start = code.data() + reach;
  const std::uint8_t* site = Sniffer::any(start);
  const std::uint8_t* usual = Sniffer::usual(start);
  REQUIRE(!usual || usual == site);
  REQUIRE(!site || Sniffer::might_match(start));
  REQUIRE(!site || follows_call(site));
  if (!usual) return;
  // The usual shapes run straight, so ASan must see no read beyond the call.
  const Bytes tight(start, usual);
  REQUIRE(Sniffer::usual(tight.data()) == tight.data() + tight.size());
  REQUIRE(Sniffer::any(tight.data()) == tight.data() + tight.size());
}

// Every return leads back to the start, so no other address may come out.
void check_epilogues(const Bytes& code) {
  const std::uint8_t* start = code.data() + reach;
  const auto read_stack = [start](std::uintptr_t) {
    return reinterpret_cast<std::uintptr_t>(start);
  };
  REQUIRE(baton::x86_32::skip_epilogues(start, {}, read_stack) == start);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const Bytes x86 = as_x86(data, size);
  check<baton::x86_64::SystemVSniffer>(x86, follows_x86_call);
  check<baton::x86_64::Win64Sniffer>(x86, follows_x86_call);
  check<baton::x86_32::Sniffer>(x86, follows_x86_call);
  check_epilogues(x86);
  check<baton::aarch64::Sniffer>(as_aarch64(data, size), follows_aarch64_call);
  return 0;
}
