// RISC-V's sniffer, and where its calls go, on any host.
#include "riscv64/callers.h"
#include "riscv64/sniffer.h"
#include "sniffer_checks.h"

namespace {

using baton::riscv64::Callers;
using baton::riscv64::Code;
using baton::riscv64::Sniffer;

TEST(Riscv64, TakesWhatClangEmits) {
  check_shapes<Sniffer>(caller_shapes::for_riscv64, "8280");
  check_shapes<Sniffer>(caller_shapes::for_riscv64, "67800000");
  expect_usual<Sniffer>("ef000000");
  expect_usual<Sniffer>("97000000 e7800000");
  expect_usual<Sniffer>("2a84 ef000000");
  expect_usual<Sniffer>("aa8d 97000000 e7800000");
}

TEST(Riscv64, TakesACallThroughARegister) {
  expect_taken<Sniffer>("8294");
  expect_taken<Sniffer>("e7800400");
}

TEST(Riscv64, FollowsLongAndBackwardJumps) {
  expect_taken<Sniffer>("99ab +1364 ef000000");
  expect_taken<Sniffer>("6da4 +680 ef000000");
  expect_taken<Sniffer>("6f00b02a +2726 ef000000");
  expect_taken<Sniffer>("11a0 fdbf ef000000", 2);
  expect_taken<Sniffer>("6f008000 6ff0dfff ef000000", 4);
  expect_refused<Sniffer>("01a0");
}

TEST(Riscv64, RefusesLookAlikes) {
  expect_refused<Sniffer>("0000");
  expect_refused<Sniffer>("0290");
  expect_refused<Sniffer>("8284");                // A tail call.
  expect_refused<Sniffer>("17030000");            // The start of one.
  expect_refused<Sniffer>("97000000 67800000");   // Another.
  expect_refused<Sniffer>("ef020000");            // A call that returns by another register.
  expect_refused<Sniffer>("81c5");                // A branch comes first.
  expect_refused<Sniffer>("2a84 2685 ef000000");  // The argument is replaced.
  expect_refused<Sniffer>("2105");                // Arithmetic on the result.
  expect_refused<Sniffer>("2265");                // A reload with no spill.
  expect_refused<Sniffer>("88e1");                // A store that others can see.
  expect_refused<Sniffer>("8564 88e0");           // Likewise.
}

std::ptrdiff_t distance_of(const std::string& call) {
  const GuardedCode code(call);
  return Callers::direct_target(code.end()) - code.begin();
}

TEST(Riscv64, FindsADirectTarget) {
  EXPECT_EQ(distance_of("efa0ba2a"), 0xaaaaa);
  EXPECT_EQ(distance_of("ef5045d5"), -0xaaaac);
  EXPECT_EQ(distance_of("97503412 e7808098"), 0x12345000 - 0x678);
  EXPECT_EQ(distance_of("97f0ffff e780e07f"), -0x1000 + 0x7fe);
}

TEST(Riscv64, TrustsOnlyRegistersThatCallsPreserve) {
  const GuardedCode function("8280");
  Callers::Registers registers;
  registers.fill(address_of(function));
  const auto target_of = [&](const char* text) {
    return Callers::target_of_next_call(GuardedCode(text).begin(), registers);
  };
  EXPECT_EQ(target_of("2a84 8294"), function.begin());
  EXPECT_EQ(target_of("829d"), function.begin());
  EXPECT_EQ(target_of("8295"), nullptr);
  EXPECT_EQ(target_of("029e"), nullptr);
}

// The slot comes after `stub`.
bool leads_to_slot(const std::string& stub) {
  const auto function = reinterpret_cast<Code>(0x1122334455667788);
  return Callers::leads_to(GuardedCode(stub + " 8877665544332211").begin(), function, {});
}

TEST(Riscv64, SeesThroughStubsButNotFunctions) {
  EXPECT_TRUE(leads_to_slot("170e0000 033e0e01 67030e00 13000000"));
  EXPECT_FALSE(leads_to_slot("170e0000 033e8e00 67030e00 13000000"));
  EXPECT_FALSE(leads_to_slot("17030000 03330301 67000300 13000000"));
  EXPECT_FALSE(leads_to_slot("170e0000 033e0e01 e7000e00 13000000"));
  EXPECT_FALSE(leads_to_slot("6f004000 170e0000 033ece00 67030e00"));
  const GuardedCode function("8280");
  for (const char* text : {"8280", "170e0000 8280", "170e0000 033e0e00 8280"})
    EXPECT_FALSE(Callers::leads_to(GuardedCode(text).begin(), function.begin(), {})) << text;
  EXPECT_TRUE(Callers::leads_to(function.begin(), function.begin(), {}));
  EXPECT_FALSE(Callers::leads_to(nullptr, function.begin(), {}));
}

TEST(Riscv64, KnowsAFunctionThatCallsNothing) {
  EXPECT_TRUE(Callers::is_leaf(GuardedCode("8280").begin()));
  EXPECT_TRUE(Callers::is_leaf(GuardedCode("67800000").begin()));
  EXPECT_FALSE(Callers::is_leaf(GuardedCode("0283").begin()));
  EXPECT_FALSE(Callers::is_leaf(GuardedCode("67800100").begin()));
}

}  // namespace
