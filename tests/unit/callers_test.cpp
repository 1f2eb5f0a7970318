// Where each CPU's calls go, and whether their results are used, on any host.
#include <gtest/gtest.h>

#include <map>

#include "aarch64/callers.h"
#include "guarded_code.h"
#include "x86/callers.h"

namespace {

using Code = const std::uint8_t*;
using Aarch64 = baton::aarch64::Callers;
using SystemV = baton::x86::SystemVCallers;
using Win64 = baton::x86::Win64Callers;

const std::map<std::uintptr_t, std::uintptr_t>* i386_memory;
std::uintptr_t read_i386(std::uintptr_t address) { return i386_memory->at(address); }
using I386 = baton::x86::I386Callers<read_i386>;

constexpr std::uintptr_t somewhere = 0x1122334455667788;
constexpr const char* somewhere_in_bytes = "8877665544332211";

template <typename Callers>
std::uintptr_t target_of(const std::string& text, std::size_t number = 0,
                         std::uintptr_t value = 0) {
  typename Callers::Registers registers{};
  registers[number] = value;
  return reinterpret_cast<std::uintptr_t>(
      Callers::target_of_next_call(GuardedCode(text).begin(), registers));
}

TEST(Callers, FindTheTargetOnX86_64) {
  const std::uintptr_t slots[] = {0, somewhere};
  const auto table = reinterpret_cast<std::uintptr_t>(slots);
  EXPECT_EQ(target_of<SystemV>("4889c7 41ffd6", 14, somewhere), somewhere);
  EXPECT_EQ(target_of<SystemV>("4889c7 ff5308", 3, table), somewhere);
  EXPECT_EQ(target_of<SystemV>("4889c7 488b442408 ffd0", 4, table), somewhere);
  EXPECT_EQ(target_of<SystemV>("4889c7 4889d8 b901000000 488b04c8 ffd0", 3, table), somewhere);
  EXPECT_EQ(target_of<SystemV>(std::string("4889c7 48b8") + somewhere_in_bytes + " ffd0"),
            somewhere);
  EXPECT_EQ(target_of<SystemV>(std::string("4889c7 ff1500000000 ") + somewhere_in_bytes),
            somewhere);
  EXPECT_EQ(target_of<SystemV>("4885c0 7501 c3 4889c7 ffd3", 3, somewhere), somewhere);
  EXPECT_EQ(target_of<Win64>("4889c1 ffd6", 6, somewhere), somewhere);
}

TEST(Callers, TrustNoRegisterThatMayHaveChanged) {
  EXPECT_EQ(target_of<SystemV>("4889c7 41ffd3", 11, somewhere), 0U);
  EXPECT_EQ(target_of<SystemV>("4889c7 ffd6", 6, somewhere), 0U);
  EXPECT_EQ(target_of<SystemV>("4889c7 488b03 4889fb ffd0", 3, somewhere), 0U);
  EXPECT_EQ(target_of<SystemV>("488b45f8 48897df8 ffd0", 5, somewhere), 0U);
  EXPECT_EQ(target_of<I386>("8b442404 50 ffd0", 4, somewhere), 0U);
  EXPECT_EQ(target_of<Aarch64>("fd031daa 00013fd6", 8, somewhere), 0U);
  EXPECT_EQ(target_of<Aarch64>("fd031daa 680240f9 f30300aa 00013fd6", 19, somewhere), 0U);
}

TEST(Callers, FindTheTargetOnI386) {
  const std::map<std::uintptr_t, std::uintptr_t> memory{{0x1008, 7}};
  i386_memory = &memory;
  EXPECT_EQ(target_of<I386>("83c408 50 ffd6", 6, 5), 5U);
  EXPECT_EQ(target_of<I386>("890424 ff5308", 3, 0x1000), 7U);
  EXPECT_EQ(target_of<I386>("890424 c745fc00000000 a108100000 ffd0"), 7U);
}

TEST(Callers, FindTheTargetOnAarch64) {
  const std::uintptr_t slots[] = {0, somewhere};
  EXPECT_EQ(target_of<Aarch64>("fd031daa 80023fd6", 20, somewhere), somewhere);
  EXPECT_EQ(
      target_of<Aarch64>("fd031daa e80740f9 00013fd6", 31, reinterpret_cast<std::uintptr_t>(slots)),
      somewhere);
  EXPECT_EQ(target_of<Aarch64>("fd031daa 280080d2 4800a0f2 00013fd6"), 0x20001U);
}

template <typename Callers>
bool leads_somewhere(const std::string& stub, std::uintptr_t ebx = 0) {
  typename Callers::Registers registers{};
  registers[3] = ebx;
  return Callers::leads_to(GuardedCode(stub).begin(), reinterpret_cast<Code>(somewhere), registers);
}

TEST(Callers, SeeThroughLinkersStubs) {
  const std::string slot = somewhere_in_bytes;
  EXPECT_TRUE(leads_somewhere<SystemV>("ff2500000000 " + slot));
  EXPECT_TRUE(leads_somewhere<SystemV>("f30f1efa f2ff2500000000 " + slot));
  EXPECT_TRUE(leads_somewhere<SystemV>("f30f1efa 41bb07000000 ff2500000000 " + slot));
  EXPECT_TRUE(leads_somewhere<Win64>("4c8b1d05000000 e800000000 " + slot));
  EXPECT_TRUE(leads_somewhere<Aarch64>("5f2403d5 50000058 00021fd6 " + slot));
  const std::map<std::uintptr_t, std::uintptr_t> memory{{0x100c, somewhere}};
  i386_memory = &memory;
  EXPECT_TRUE(leads_somewhere<I386>("ffa30c000000", 0x1000));
  EXPECT_TRUE(leads_somewhere<I386>("f30f1efb ff250c100000"));
}

TEST(Callers, ButNotThroughFunctions) {
  const std::string slot = somewhere_in_bytes;
  EXPECT_FALSE(leads_somewhere<SystemV>("50 58 ff2500000000 " + slot));
  EXPECT_FALSE(leads_somewhere<SystemV>("488b3f ff2500000000 " + slot));
  EXPECT_FALSE(leads_somewhere<SystemV>("e900000000 ff2500000000 " + slot));
  EXPECT_FALSE(leads_somewhere<Aarch64>("01000014 50000058 00021fd6 " + slot));
  EXPECT_FALSE(leads_somewhere<SystemV>("ffe0"));
  EXPECT_FALSE(leads_somewhere<SystemV>("ebfe"));
  EXPECT_FALSE(leads_somewhere<Aarch64>("000040f9 50000058 00021fd6 " + slot));
  EXPECT_FALSE(leads_somewhere<Aarch64>("20001fd6"));
}

template <typename Callers>
bool drops(const std::string& text) {
  return Callers::drops_result(GuardedCode(text + " +16").begin());
}

TEST(Callers, SeeAResultDropped) {
  for (const char* text :
       {"4889df e801000000 c3 ff2500000000", "e802000000 85c0 c3", "5b ff2500000000",
        "4889df 41ffd6", "488b0500000000", "31c0", "b801000000", "58", "488d442408",
        "0f57c0 0f290424 ff5310", "4885db 7402 ffd3 31c0", "c744240801000000 eb00 ffd3"}) {
    EXPECT_TRUE(drops<SystemV>(text)) << text;
  }
  EXPECT_TRUE(drops<I386>("893424 ffd7"));
  EXPECT_TRUE(drops<I386>("83c404 56 e801000000 c3 ffa300000000"));
}

template <typename Callers>
bool is_leaf(const std::string& text) {
  return Callers::is_leaf(GuardedCode(text).begin());
}

TEST(Callers, KnowAFunctionThatCallsNothing) {
  for (const char* text : {"c3", "4889f8 c3", "f30f1efa 4889f8 c3", "55 4889e5 4889f8 5d c3"}) {
    EXPECT_TRUE(is_leaf<SystemV>(text)) << text;
  }
  for (const char* text : {"eb00 c3", "50 ffd3 59 c3", "4885ff 7401 c3 c3", "0f05 c3"}) {
    EXPECT_FALSE(is_leaf<SystemV>(text)) << text;
  }
  EXPECT_TRUE(is_leaf<I386>("8b442404 c3"));
  EXPECT_TRUE(is_leaf<Aarch64>("c0035fd6") && is_leaf<Aarch64>("5f2403d5 c0035fd6"));
  EXPECT_FALSE(is_leaf<Aarch64>("01000014 c0035fd6"));
}

TEST(Callers, AssumeThatAnyOtherResultIsUsed) {
  for (const char* text :
       {"4889c3 ffd3", "e803000000 4889c3 c3", "48894308 ffd3", "50 ffd3", "ff5010", "488b00",
        "4885c0 ffd3", "4839c3 ffd3", "488b0cc3 ffd3", "66b80100 ffd3", "84e3 ffd3",
        "66480f6ec0 ffd3", "c3", "5b c3", "ffe3", "4885db 7402 31c0 4889c3",
        "4885db 7403 4889c3 31c0", "ebfe", "0f8400000100 31c0"}) {
    EXPECT_FALSE(drops<SystemV>(text)) << text;
  }
  EXPECT_FALSE(drops<I386>("890424 ffd7"));
  EXPECT_FALSE(drops<I386>("e800000000 5b 89c6"));
}

}  // namespace
