// The sniffers on arbitrary code: each ends, reads only what could run, and agrees with itself.
#include <cstring>

#include "../unit/thumb_sniffer.h"
#include "aarch64/sniffer.h"
#include "arm/sniffer.h"
#include "fuzz.h"
#include "i386/sniffer.h"
#include "riscv64/sniffer.h"
#include "x86/decoder.h"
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

// Whether the byte is the last before the distance of a near jump or jne.
bool starts_long_distance(const Bytes& code, std::size_t i) {
  return code[i] == baton::x86::near_jump || (code[i - 1] == 0x0f && code[i] == 0x85);
}

Bytes as_x86(const std::uint8_t* data, std::size_t size) {
  constexpr std::uint8_t ret = 0xc3;
  Bytes code = surround(data, size, ret);
  for (std::size_t i = reach; i < reach + size; ++i) {
    if (!starts_long_distance(code, i)) continue;
    if (starts_long_distance(code, i + 1)) code[i + 1] = 0;
    std::memset(&code[i + 2], code[i + 1] >= 0x80 ? 0xff : 0, 3);
  }
  return code;
}

Bytes as_aarch64(const std::uint8_t* data, std::size_t size) {
  Bytes code = surround(data, size, 0);
  for (std::size_t i = reach; i < reach + size; i += 4) {
    using namespace baton::aarch64::detail;
    if (tests_result(fetch(&code[i]))) code[i + 1] = code[i + 2] = 0;
    if (!is_jump(fetch(&code[i]))) continue;
    const std::int32_t distance = static_cast<std::int8_t>(code[i]) / 4;
    const std::uint32_t jump = 0x14000000 | (static_cast<std::uint32_t>(distance) & 0x03ffffff);
    std::memcpy(&code[i], &jump, sizeof jump);
  }
  return code;
}

// Wipes the jumps that go too far, from the end, since that changes those that overlap them.
// `mode` is the lowest bit of an address.
template <typename Set>
Bytes as_risc(const std::uint8_t* data, std::size_t size, std::size_t alignment, int mode) {
  Bytes code = surround(data, size, 0);
  for (std::size_t i = reach + size / alignment * alignment; i >= reach; i -= alignment) {
    const baton::risc::Step step = Set::decode(&code[i] + mode);
    if (step.action != baton::risc::Action::jump) continue;
    const std::ptrdiff_t target = step.next - &code[reach / 2];
    if (target < 0 || target > static_cast<std::ptrdiff_t>(size + reach))
      std::memset(&code[i], 0, alignment);
  }
  return code;
}

// ASan must see no read beyond a step.
template <typename Set, int Mode>
void check_step(const Bytes& code) {
  const std::uint8_t* start = code.data() + reach;
  const baton::risc::Step first = Set::decode(start + Mode);
  if (!first.next || first.action == baton::risc::Action::jump) return;
  const Bytes tight(start, first.next - Mode);
  REQUIRE(Set::decode(tight.data() + Mode).next - Mode == tight.data() + tight.size());
}

template <typename Set, int Alignment, int Mode>
bool follows_risc_call(const std::uint8_t* site) {
  constexpr int longest_call = 8;
  for (int length = Alignment; length <= longest_call; length += Alignment) {
    const baton::risc::Step step = Set::decode(site + Mode - length);
    if (step.calls() && step.next == site + Mode) return true;
  }
  return false;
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
  REQUIRE(baton::x86::skip_epilogues<false>(start, {}, read_stack) == start);
  REQUIRE(baton::x86::skip_epilogues<true>(start, {}, read_stack) == start);
}

// ASan must see no read beyond an instruction.
template <bool Wide>
void check_decoder(const Bytes& code) {
  const std::uint8_t* start = code.data() + reach;
  const baton::x86::Instruction first = baton::x86::Decoder<Wide>::decode(start);
  if (first.action == baton::x86::Action::unknown) return;
  const Bytes tight(start, first.next);
  REQUIRE(baton::x86::Decoder<Wide>::decode(tight.data()).next == tight.data() + tight.size());
}

template <typename Sniffer, typename Set, int Alignment, int Mode = 0>
void check_risc(const std::uint8_t* data, std::size_t size) {
  const Bytes code = as_risc<Set>(data, size, Alignment, Mode);
  check<Sniffer>(code, follows_risc_call<Set, Alignment, Mode>);
  check_step<Set, Mode>(code);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const Bytes x86 = as_x86(data, size);
  check<baton::x86_64::SystemVSniffer>(x86, follows_x86_call);
  check<baton::x86_64::Win64Sniffer>(x86, follows_x86_call);
  check<baton::x86_32::Sniffer>(x86, follows_x86_call);
  check_epilogues(x86);
  check_decoder<false>(x86);
  check_decoder<true>(x86);
  check<baton::aarch64::Sniffer>(as_aarch64(data, size), follows_aarch64_call);
  check_risc<baton::riscv64::Sniffer, baton::riscv64::Instructions, 2>(data, size);
  check_risc<baton::arm::Sniffer, baton::arm::Instructions, 4>(data, size);
  check_risc<ThumbSniffer, baton::arm::Instructions, 2, 1>(data, size);
  return 0;
}
