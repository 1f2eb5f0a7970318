// The sniffers of x86 and AArch64, on any host.
#include <gtest/gtest.h>

#include <map>
#include <string>

#include "aarch64/sniffer.h"
#include "i386/sniffer.h"
#include "sniffer_checks.h"
#include "x86_64/sniffer.h"

namespace {

using Aarch64 = baton::aarch64::Sniffer;
using I386 = baton::x86_32::Sniffer;
using SystemV = baton::x86_64::SystemVSniffer;
using Win64 = baton::x86_64::Win64Sniffer;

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

TEST(Sniffer, TakesACallThroughAnyRegister) {
  for (const char* low : {"d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7"}) {
    expect_taken<SystemV>(std::string("4889c7 41ff") + low);
    expect_taken<Win64>(std::string("4889c1 41ff") + low);
  }
  expect_taken<SystemV>("4989c6 4c89f7 41ff542408");
  expect_taken<SystemV>("4889c7 4c8b1d00000000 41ffd3");
  expect_taken<I386>("890424 ffd6");
  expect_taken<Aarch64>("f30300aa fd031daa 80023fd6");
}

TEST(Sniffer, KnowsThatTheResultIsNotNil) {
  expect_taken<SystemV>("4885c0 747f 4889c7 e800000000");
  expect_taken<SystemV>("4989c6 4d85f6 0f8502000000 +2 4c89f7 ffd3");
  expect_taken<I386>("85c0 7502 +2 50 e800000000");
  expect_taken<Aarch64>("400000b5 +4 fd031daa 00000094");
  expect_taken<Aarch64>("fd031daa 000100b4 00000094");
  expect_refused<Aarch64>("e00b00f9 e00f40f9 400000b5");  // The reload may be of anything.
  expect_refused<SystemV>("4885db 7400 4889c7 e800000000");
  expect_refused<SystemV>("4885c0 7800 4889c7 e800000000");
  expect_refused<I386>("85c3 7400 50 e800000000");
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
  expect_refused<SystemV>("4889c7 e900000000 55");        // A tail call.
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
  expect_refused<Aarch64>("fd031daa 210000b4 00000094");  // A branch comes first.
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
template <bool Wide = false>
const std::uint8_t* play(const GuardedCode& epilogue,
                         const std::map<std::uintptr_t, std::uintptr_t>& stack) {
  return baton::x86::skip_epilogues<Wide>(
      epilogue.begin(), {.sp = 100, .bp = 200},
      [&](std::uintptr_t address) { return stack.at(address); });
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

TEST(X86_64Epilogue, LeadsToTheCaller) {
  const GuardedCode caller("4889c7 e800000000");
  const std::uintptr_t site = address_of(caller);
  EXPECT_EQ(play<true>(GuardedCode("5d c3"), {{100, 0}, {108, site}}), caller.begin());
  EXPECT_EQ(play<true>(GuardedCode("90 4883c428 c3"), {{140, site}}), caller.begin());
  EXPECT_EQ(play<true>(GuardedCode("415d 415c c9 c3"), {{100, 0}, {108, 0}, {200, 0}, {208, site}}),
            caller.begin());
  const GuardedCode half_width("83c408 c3");
  EXPECT_EQ(play<true>(half_width, {}), half_width.begin());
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
