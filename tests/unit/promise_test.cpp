// Whether a caller has promised to claim its result. The code ends at an unreadable page, so a
// sniffer that reads too far fails too.
#include <gtest/gtest.h>

#include <cstdio>

#include "aarch64/sniffer.h"
#include "guarded_code.h"
#include "x86_64/sniffer.h"

namespace {

using Aarch64 = baton::aarch64::Sniffer;
using SystemV = baton::x86_64::SystemVSniffer;

std::string in_bytes(std::uint32_t word) {
  char text[9];
  std::snprintf(text, sizeof text, "%08x", __builtin_bswap32(word));
  return text;
}

std::string x86_promise(std::uint32_t change = 0) {
  return "a9" + in_bytes(baton::promise::x86_64_operand + change);
}
std::string aarch64_promise(std::uint32_t change = 0) {
  return in_bytes(baton::promise::aarch64_instruction + change);
}

std::string repeated(const std::string& instruction, int times) {
  return times == 0 ? "" : instruction + " " + repeated(instruction, times - 1);
}

enum class Promise { none, later, at_once };

template <typename Sniffer>
void expect(Promise expected, const std::string& text) {
  SCOPED_TRACE(text);
  const GuardedCode code(text);
  EXPECT_EQ(Sniffer::is_promise(code.begin()), expected == Promise::at_once);
  EXPECT_EQ(Sniffer::leads_to_promise(code.begin()), expected != Promise::none);
  if (expected != Promise::at_once) return;
  EXPECT_TRUE(Sniffer::might_match(code.begin()));
  EXPECT_EQ(Sniffer::any(code.begin()), nullptr);
}

TEST(Promise, IsFoundAtOnce) {
  expect<SystemV>(Promise::at_once, x86_promise());
  expect<Aarch64>(Promise::at_once, aarch64_promise());
}

TEST(Promise, KeepsTheBytesThatReleasedBinariesHold) {
  expect<SystemV>(Promise::at_once, "a9014c70ba");
  expect<Aarch64>(Promise::at_once, "3f4097d2");
}

TEST(Promise, WithAnotherOperandIsNone) {
  for (const std::uint32_t change : {1U, ~0U}) {
    expect<SystemV>(Promise::none, x86_promise(change));
    expect<Aarch64>(Promise::none, aarch64_promise(change << 5));
  }
}

TEST(Promise, MayFollowWhatKeepsTheResultOnX86_64) {
  for (const std::string before : {
           "4889c3",           // mov %rax, %rbx
           "4989c0",           // mov %rax, %r8
           "4889442408",       // mov %rax, 8(%rsp)
           "488918",           // mov %rbx, (%rax)
           "4c8b45f8",         // mov -8(%rbp), %r8
           "488b1d00010000",   // mov 256(%rip), %rbx
           "4883c410",         // add $16, %rsp
           "4881c400010000",   // add $256, %rsp
           "90",               // nop
           "eb03 +3",          // jmp
           "e900010000 +256",  // jmp
           "4883c410 eb01 +1 4889c3",
       }) {
    expect<SystemV>(Promise::later, before + " " + x86_promise());
  }
}

TEST(Promise, IsNotForAnotherValueOnX86_64) {
  for (const std::string before : {
           "4889d8",      // mov %rbx, %rax
           "4c89c0",      // mov %r8, %rax
           "488bc3",      // mov %rbx, %rax, in its other form
           "488b45f8",    // mov -8(%rbp), %rax
           "89d8",        // mov %ebx, %eax
           "4883c010",    // add $16, %rax
           "4983c410",    // add $16, %r12
           "e800000000",  // call
           "7400",        // je
           "c3",          // ret
       }) {
    expect<SystemV>(Promise::none, before + " " + x86_promise());
  }
  expect<SystemV>(Promise::none, "c3");
}

TEST(Promise, MayFollowWhatKeepsTheResultOnAarch64) {
  for (const std::string before : {
           "f30300aa",     // mov x19, x0
           "e00700f9",     // str x0, [sp, #8]
           "a0831ef8",     // stur x0, [x29, #-24]
           "e80740f9",     // ldr x8, [sp, #8]
           "ff430091",     // add sp, sp, #16
           "03000014 +8",  // b
           "ff430091 01000014 f30300aa",
       }) {
    expect<Aarch64>(Promise::later, before + " " + aarch64_promise());
  }
}

TEST(Promise, IsNotForAnotherValueOnAarch64) {
  for (const std::string before : {
           "e00313aa",  // mov x0, x19
           "e00740f9",  // ldr x0, [sp, #8]
           "a0835ef8",  // ldur x0, [x29, #-24]
           "088440f8",  // ldr x8, [x0], #8
           "00400091",  // add x0, x0, #16
           "01000094",  // bl
           "200000b4",  // cbz x0
           "c0035fd6",  // ret
       }) {
    expect<Aarch64>(Promise::none, before + " " + aarch64_promise());
  }
  expect<Aarch64>(Promise::none, "c0035fd6");
}

TEST(Promise, IsSoughtOnlySoFar) {
  expect<SystemV>(Promise::later, repeated("4889c3", 7) + x86_promise());
  expect<SystemV>(Promise::none, repeated("4889c3", 9) + x86_promise());
  expect<SystemV>(Promise::none, "ebfe");
  expect<Aarch64>(Promise::later, repeated("f30300aa", 7) + aarch64_promise());
  expect<Aarch64>(Promise::none, repeated("f30300aa", 9) + aarch64_promise());
  expect<Aarch64>(Promise::none, "00000014");
}

}  // namespace
