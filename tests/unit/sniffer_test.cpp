// Every CPU's sniffer, on any host.
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <map>
#include <span>
#include <sstream>
#include <string>
#include <vector>

#include "aarch64/sniffer.h"
#include "caller_shapes.h"
#include "i386/sniffer.h"
#include "x86_64/sniffer.h"

namespace {

using Aarch64 = baton::aarch64::Sniffer;
using I386 = baton::x86_32::Sniffer;
using SystemV = baton::x86_64::SystemVSniffer;
using Win64 = baton::x86_64::Win64Sniffer;
using Bytes = std::vector<std::uint8_t>;
using Shapes = std::span<const caller_shapes::Shape>;

Bytes parse_word(const std::string& word) {
  constexpr std::uint8_t trap = 0xcc;
  if (word.front() == '+') return Bytes(std::stoul(word), trap);
  Bytes bytes;
  for (std::size_t i = 0; i < word.size(); i += 2) {
    bytes.push_back(static_cast<std::uint8_t>(std::stoul(word.substr(i, 2), nullptr, 16)));
  }
  return bytes;
}

std::vector<std::string> words_of(const std::string& text) {
  std::istringstream stream(text);
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

// Code whose last byte is followed by an unreadable page.
class GuardedCode {
 public:
  explicit GuardedCode(const std::string& text) {
    Bytes bytes;
    for (const std::string& word : words_of(text)) {
      const Bytes more = parse_word(word);
      bytes.insert(bytes.end(), more.begin(), more.end());
    }
    EXPECT_EQ(mprotect(pages_, page_size_, PROT_READ | PROT_WRITE), 0);
    begin_ = pages_ + page_size_ - bytes.size();
    std::memcpy(begin_, bytes.data(), bytes.size());
  }
  GuardedCode(const GuardedCode&) = delete;
  GuardedCode& operator=(const GuardedCode&) = delete;
  ~GuardedCode() { munmap(pages_, 2 * page_size_); }

  const std::uint8_t* begin() const { return begin_; }
  const std::uint8_t* end() const { return pages_ + page_size_; }

 private:
  std::size_t page_size_ = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  std::uint8_t* pages_ = static_cast<std::uint8_t*>(
      mmap(nullptr, 2 * page_size_, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  std::uint8_t* begin_ = nullptr;
};

// `text` ends with the claim, and the return address is `start` bytes into it.
template <typename Sniffer>
void expect_taken(const std::string& text, std::size_t start = 0) {
  SCOPED_TRACE(text);
  const GuardedCode code(text);
  EXPECT_TRUE(Sniffer::might_match(code.begin() + start));
  EXPECT_EQ(Sniffer::any(code.begin() + start), code.end());
  if (const std::uint8_t* site = Sniffer::usual(code.begin() + start)) EXPECT_EQ(site, code.end());
}

template <typename Sniffer>
void expect_usual(const std::string& text) {
  expect_taken<Sniffer>(text);
  const GuardedCode code(text);
  EXPECT_EQ(Sniffer::usual(code.begin()), code.end()) << text;
}

template <typename Sniffer>
void expect_refused(const std::string& text) {
  const GuardedCode code(text);
  Sniffer::might_match(code.begin());
  EXPECT_EQ(Sniffer::usual(code.begin()), nullptr) << text;
  EXPECT_EQ(Sniffer::any(code.begin()), nullptr) << text;
}

// Each shape is taken. Cut short by a return after any instruction, it is refused, and nothing
// beyond that return is read.
template <typename Sniffer>
void check_shapes(Shapes shapes, const std::string& return_instruction) {
  for (const auto& [origin, text] : shapes) {
    SCOPED_TRACE(origin);
    expect_taken<Sniffer>(text);
    std::string start;
    for (const std::string& word : words_of(text)) {
      if (word.front() != '+') expect_refused<Sniffer>(start + return_instruction);
      start += word + " ";
    }
  }
}

TEST(Sniffer, TakesWhatClangEmitsForSystemV) {
  check_shapes<SystemV>(caller_shapes::for_system_v, "c3");
  expect_usual<SystemV>("4889c7 e800000000");
}

TEST(Sniffer, TakesWhatClangEmitsForWin64) {
  check_shapes<Win64>(caller_shapes::for_win64, "c3");
  expect_usual<Win64>("4889c1 e800000000");
}

TEST(Sniffer, TakesWhatClangEmitsForAarch64) {
  check_shapes<Aarch64>(caller_shapes::for_aarch64, "c0035fd6");
  expect_usual<Aarch64>("fd031daa 00000094");
}

TEST(Sniffer, TakesWhatClangEmitsForI386) {
  check_shapes<I386>(caller_shapes::for_i386, "c3");
  expect_usual<I386>("89ed 890424 e800000000");
  expect_usual<I386>("83c408 89ed 50 e800000000");
  expect_usual<I386>("89c6 890424 e800000000");
  expect_usual<I386>("50 e800000000");
}

TEST(Sniffer, TakesACallThatTheLinkerRelaxed) {
  expect_taken<SystemV>("4889c7 67e800000000");
  expect_taken<I386>("89ed 890424 67e800000000");
}

TEST(Sniffer, FollowsLongAndBackwardJumps) {
  expect_taken<SystemV>("e900010000 +256 4889c7 e800000000");
  expect_taken<SystemV>("eb02 ebfc 4889c7 e800000000", 2);
  expect_taken<I386>("eb05 e9f9ffffff 50 e800000000", 2);
  expect_taken<Aarch64>("02000014 ffffff17 fd031daa 00000094", 4);
}

TEST(Sniffer, GivesUpOnALoop) {
  expect_refused<SystemV>("ebfe");
  expect_refused<Win64>("90 ebfd");
  expect_refused<I386>("ebfe");
  expect_refused<Aarch64>("00000014");
}

TEST(Sniffer, RefusesTheOtherConventionsRegister) {
  for (const auto& shape : caller_shapes::for_system_v) expect_refused<Win64>(shape.code);
  for (const auto& shape : caller_shapes::for_win64) expect_refused<SystemV>(shape.code);
}

TEST(Sniffer, RefusesLookAlikesOnX86_64) {
  expect_refused<SystemV>("e800000000");                  // The result is not passed on.
  expect_refused<SystemV>("4889c6 e800000000");           // It is the second argument.
  expect_refused<SystemV>("4889df e800000000");           // rbx is the first.
  expect_refused<SystemV>("89c7 e800000000");             // Half of it is.
  expect_refused<SystemV>("4889c7 e900000000");           // A tail call.
  expect_refused<SystemV>("4889c7 ff2500000000");         // An indirect one.
  expect_refused<SystemV>("4889c7 7400 e800000000");      // A branch comes first.
  expect_refused<SystemV>("4889c7 488b7df8 e800000000");  // The argument is replaced.
  expect_refused<SystemV>("488b7df8 e800000000");         // A reload with no spill.
  expect_refused<SystemV>("488903 4889c7 e800000000");    // A store that others can see.
  expect_refused<SystemV>("48890500000000 4889c7 ffd0");  // Likewise, to a global.
}

TEST(Sniffer, RefusesLookAlikesOnAarch64) {
  expect_refused<Aarch64>("00000094");                    // No marker.
  expect_refused<Aarch64>("1f2003d5 00000094");           // A plain nop.
  expect_refused<Aarch64>("fc031caa 00000094");           // mov x28, x28
  expect_refused<Aarch64>("fd031d2a 00000094");           // mov w29, w29
  expect_refused<Aarch64>("fd031daa 20021fd6");           // A tail call.
  expect_refused<Aarch64>("fd031daa 200000b4 00000094");  // A branch comes first.
  expect_refused<Aarch64>("fd031daa e00313aa 00000094");  // The argument is replaced.
  expect_refused<Aarch64>("e00b40f9 fd031daa 00000094");  // A reload with no spill.
  expect_refused<Aarch64>("000100f9 fd031daa 00000094");  // A store that others can see.
}

TEST(Sniffer, RefusesLookAlikesOnI386) {
  expect_refused<I386>("89ed e800000000");             // The result is not passed on.
  expect_refused<I386>("89ed 56 e800000000");          // esi is.
  expect_refused<I386>("89ed 50 56 e800000000");       // It is the second argument.
  expect_refused<I386>("89442404 893424 e800000000");  // Likewise.
  expect_refused<I386>("50 83c404 e800000000");        // It is popped again.
  expect_refused<I386>("58 50 e800000000");            // eax is overwritten.
  expect_refused<I386>("8b45f8 50 e800000000");        // A reload with no spill.
  expect_refused<I386>("83c004 50 e800000000");        // Arithmetic on the result.
  expect_refused<I386>("89ed 50 7400 e800000000");     // A branch comes first.
  expect_refused<I386>("8903 89ed 50 e800000000");     // A store that others can see.
}

// Plays `epilogue` with esp at 100 and ebp at 200. `stack` holds the only words that may be read.
const std::uint8_t* play(const GuardedCode& epilogue,
                         const std::map<std::uintptr_t, std::uintptr_t>& stack) {
  return baton::x86_32::skip_epilogues(epilogue.begin(), {.esp = 100, .ebp = 200},
                                       [&](std::uintptr_t address) { return stack.at(address); });
}

std::uintptr_t address_of(const GuardedCode& code) {
  return reinterpret_cast<std::uintptr_t>(code.begin());
}

TEST(I386Epilogue, LeadsToTheCaller) {
  const GuardedCode caller("83c408 89ed 50 e800000000");
  const std::uintptr_t site = address_of(caller);
  EXPECT_EQ(play(GuardedCode("83c404 c3"), {{104, site}}), caller.begin());
  EXPECT_EQ(play(GuardedCode("83c408 5b c3"), {{108, 0}, {112, site}}), caller.begin());
  EXPECT_EQ(play(GuardedCode("81c400010000 89f0 c3"), {{356, site}}), caller.begin());
  EXPECT_EQ(play(GuardedCode("83c404 89ec 5d c3"), {{200, 0}, {204, site}}), caller.begin());
  EXPECT_EQ(play(GuardedCode("c9 c3"), {{200, 0}, {204, site}}), caller.begin());
  EXPECT_EQ(
      play(GuardedCode("8b4de8 64890d00000000 8d65fc 5e 5d c3"), {{196, 0}, {200, 0}, {204, site}}),
      caller.begin());
}

TEST(I386Epilogue, LeadsThroughSeveralFrames) {
  const GuardedCode caller("50 e800000000");
  const GuardedCode middle("c9 c3");
  EXPECT_EQ(play(GuardedCode("5d c3"),
                 {{100, 300}, {104, address_of(middle)}, {300, 0}, {304, address_of(caller)}}),
            caller.begin());
}

TEST(I386Epilogue, StopsAtAnythingElse) {
  // A call, a branch, a store to the stack, and three ways to lose track of the frame.
  for (const char* text : {"83c404 e800000000", "7400 c3", "890424 c3", "89c4 c3", "8b6c2404 c9 c3",
                           "5c c3", "ebfe"}) {
    const GuardedCode code(text);
    EXPECT_EQ(play(code, {}), code.begin()) << text;
  }
}

}  // namespace
