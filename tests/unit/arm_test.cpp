// The sniffer for ARM and Thumb code, and where its calls go, on any host.
#include "arm/callers.h"
#include "sniffer_checks.h"
#include "thumb_sniffer.h"

namespace {

using baton::arm::Callers;
using baton::arm::Code;
using Arm = baton::arm::Sniffer;
using Thumb = ThumbSniffer;

// The lowest bit of an address.
enum Mode { arm, thumb };

TEST(Arm, TakesWhatClangEmits) {
  check_shapes<Arm>(caller_shapes::for_arm, "1eff2fe1");
  check_shapes<Arm>(caller_shapes::for_arm, "1080bde8");
  check_shapes<Thumb>(caller_shapes::for_thumb, "7047");
  check_shapes<Thumb>(caller_shapes::for_thumb, "10bd");
  expect_usual<Arm>("0770a0e1 000000eb");
  expect_usual<Arm>("00b0a0e1 000000fb");
  expect_usual<Thumb>("3f46 00f000e8");
  expect_usual<Thumb>("0446 00f000f8");
  expect_usual<Thumb>("8346 00f000e8");
}

TEST(Arm, NeedsNoMarker) {
  expect_taken<Arm>("000000eb");
  expect_taken<Arm>("34ff2fe1");
  expect_taken<Thumb>("00f000e8");
  expect_taken<Thumb>("a047");
}

TEST(Arm, FollowsLongAndBackwardJumps) {
  expect_taken<Arm>("000000ea fdffffea 000000eb", 4);
  expect_taken<Thumb>("00e0 fde7 00f000e8", 2);
  expect_taken<Thumb>("00f0dcbd +3000 00f000e8");
  expect_refused<Arm>("feffffea");
  expect_refused<Thumb>("fee7");
}

TEST(Arm, RefusesLookAlikes) {
  expect_refused<Arm>("00000000");
  expect_refused<Arm>("0770a0e1 0000001b");           // The call may not be made.
  expect_refused<Arm>("0770a0e1 0000000a");           // A branch comes first.
  expect_refused<Arm>("00f0a0e1");                    // A copy of the result that is a jump.
  expect_refused<Arm>("00008de5 00f09de5");           // Likewise, a reload.
  expect_refused<Arm>("01f08fe0");                    // A jump through a table.
  expect_refused<Arm>("0040a0e1 0500a0e1 000000eb");  // The argument is replaced.
  expect_refused<Arm>("00009de5");                    // A reload with no spill.
  expect_refused<Arm>("000081e5");                    // A store that others can see.
}

TEST(Arm, RefusesLookAlikesInThumb) {
  expect_refused<Thumb>("3f46 18bf");           // The call may not be made.
  expect_refused<Thumb>("3f46 00f00080");       // A branch comes first.
  expect_refused<Thumb>("10b1");                // Likewise.
  expect_refused<Thumb>("8746");                // A copy of the result that is a jump.
  expect_refused<Thumb>("0090 ddf800f0");       // Likewise, a reload.
  expect_refused<Thumb>("0446 2846 00f000e8");  // The argument is replaced.
  expect_refused<Thumb>("0098");                // A reload with no spill.
  expect_refused<Thumb>("0860");                // A store that others can see.
}

// From the end of the text, where the call ends unless there is padding.
std::ptrdiff_t distance_of(Mode mode, const std::string& call, int padding = 0) {
  const GuardedCode code(call + " +" + std::to_string(padding));
  return Callers::direct_target(code.end() - padding + mode) - code.end();
}

TEST(Arm, FindsADirectTargetAndItsMode) {
  EXPECT_EQ(distance_of(arm, "555555eb"), 4 + 0x1555554);
  EXPECT_EQ(distance_of(arm, "bffffffb"), 4 - 0x102 + thumb);
  EXPECT_EQ(distance_of(thumb, "aaf255dd"), 0xaaaaaa + thumb);
  EXPECT_EQ(distance_of(thumb, "55f5aada"), -0xaaaaac + thumb);
  EXPECT_EQ(distance_of(thumb, "55f1aae2"), 0x555554);
  EXPECT_EQ(distance_of(thumb, "fff7fcef", 2), -4 - 8);
}

std::uint32_t word_for(Code code) {
  return static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(code));
}

// Every register holds 0x44.
std::uint32_t target_of(Mode mode, const std::string& text) {
  Callers::Registers registers;
  registers.fill(0x44);
  return word_for(Callers::target_of_next_call(GuardedCode(text).begin() + mode, registers));
}

TEST(Arm, FindsATargetInARegister) {
  EXPECT_EQ(target_of(arm, "0770a0e1 3bff2fe1"), 0x44U);
  EXPECT_EQ(target_of(thumb, "3f46 a047"), 0x44U);
  EXPECT_EQ(target_of(arm, "0770a0e1 781605e3 341241e3 31ff2fe1"), 0x12345678U);
  EXPECT_EQ(target_of(thumb, "4ff6dd61 c1f63421 8847"), 0x1a34feddU);
  EXPECT_EQ(target_of(thumb, "3f46 0149 8847 00bf 78563412"), 0x12345678U);
}

TEST(Arm, TrustsNothingThatMayHaveChanged) {
  EXPECT_EQ(target_of(arm, "31ff2fe1"), 0U);
  EXPECT_EQ(target_of(arm, "011040e3 31ff2fe1"), 0U);
  EXPECT_EQ(target_of(arm, "081000e3 001091e5 31ff2fe1"), 0U);
  EXPECT_EQ(target_of(thumb, "3f46 e047"), 0U);
}

// `stub` is followed by a word that holds an address beyond the code.
bool leads_to_slot(Mode mode, const std::string& stub, bool is_usual = false) {
  const GuardedCode code(stub + " +4");
  const Code function = code.end() + 64 + thumb;
  const std::uint32_t slot = word_for(function);
  std::memcpy(const_cast<std::uint8_t*>(code.end() - 4), &slot, sizeof slot);
  EXPECT_EQ(Callers::usually_leads_to(code.begin() + mode, function), is_usual) << stub;
  return Callers::leads_to(code.begin() + mode, function, {});
}

TEST(Arm, SeesThroughLinkersStubs) {
  EXPECT_TRUE(leads_to_slot(arm, "00c68fe2 00ca8ce2 04f0bce5", true));
  // The long forms of GNU ld and of lld.
  EXPECT_TRUE(leads_to_slot(arm, "00c28fe2 00c68ce2 00ca8ce2 08f0bce5"));
  EXPECT_TRUE(leads_to_slot(arm, "04c09fe5 0fc08ce0 00f09ce5 04000000"));
  // For calls that are out of reach.
  EXPECT_TRUE(leads_to_slot(arm, "04f01fe5"));
  EXPECT_TRUE(leads_to_slot(thumb, "7847 00bf 04f01fe5"));
  EXPECT_TRUE(leads_to_slot(thumb, "40f2450c c0f2000c fc44 6047"));
}

TEST(Arm, ButNotThroughFunctions) {
  EXPECT_FALSE(leads_to_slot(arm, "ffffffea 04f01fe5"));
  EXPECT_FALSE(leads_to_slot(arm, "00109fe5 11ff2fe1"));
  EXPECT_FALSE(leads_to_slot(arm, "000090e5 04f01fe5"));
  EXPECT_FALSE(leads_to_slot(arm, "1cff2fe1"));
  EXPECT_FALSE(leads_to_slot(arm, "08f04fe2"));
  EXPECT_FALSE(leads_to_slot(thumb, "7047 00bf"));
}

TEST(Arm, KnowsAFunctionThatCallsNothing) {
  EXPECT_TRUE(Callers::is_leaf(GuardedCode("1eff2fe1").begin()));
  EXPECT_TRUE(Callers::is_leaf(GuardedCode("7047").begin() + thumb));
  EXPECT_FALSE(Callers::is_leaf(GuardedCode("1eff2f11").begin()));
  EXPECT_FALSE(Callers::is_leaf(GuardedCode("0847").begin() + thumb));
}

}  // namespace
