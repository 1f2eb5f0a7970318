// The LSDA parser, on tables written out byte by byte.
#include "exceptions/exception_table.h"

#include <gtest/gtest.h>

#include <vector>

namespace baton {
namespace {

using Bytes = std::vector<std::uint8_t>;
using Kind = Landing::Kind;

constexpr std::uintptr_t function = 0x1000;

// Looks for the clause whose type is at `wanted`.
Landing find(const Bytes& table, std::uintptr_t offset, std::uintptr_t wanted = 1) {
  const auto accepts = [](CatchType type, const void* context) {
    return type.address == *static_cast<const std::uintptr_t*>(context);
  };
  return find_landing(table, function, function + offset, {accepts, &wanted});
}

// clang-format off
const Bytes sample = {
    0xff,                    // Pads are relative to the function.
    0x03, 36,                // Four-byte types, which end this far on.
    0x01, 16,                // Call sites, in LEB128: start, length, pad, action.
    0x10, 4, 0x00, 0,        //   No pad.
    0x20, 4, 0x60, 0,        //   A cleanup.
    0x30, 4, 0x68, 3,        //   Types 2, then 1.
    0x40, 4, 0x70, 7,        //   An exception specification, a cleanup, types 2 and 1.
    1, 0,                    // Actions: a selector, and the distance to the next.
    2, 0x7d,
    0, 0x7d,
    0x7f, 0x7d,
    0, 0,                    // Padding.
    0xbb, 0, 0, 0,           // Type 2.
    0, 0, 0, 0};             // Type 1: anything.
// clang-format on
constexpr std::size_t type_encoding_at = 1;
constexpr std::size_t first_action_at = 21;
constexpr std::size_t second_type_at = 31;

Bytes sample_with(std::size_t position, std::uint8_t byte) {
  Bytes table = sample;
  table.at(position) = byte;
  return table;
}

TEST(ExceptionTable, NothingLandsOutsideCallSitesOrWithoutAPad) {
  for (const std::uintptr_t offset : {0x0U, 0x10U, 0x1fU, 0x24U, 0x44U})
    EXPECT_EQ(find(sample, offset).kind, Kind::none) << offset;
}

TEST(ExceptionTable, CleanupCoversItsWholeCallSite) {
  for (const std::uintptr_t offset : {0x20U, 0x23U}) {
    const Landing landing = find(sample, offset);
    EXPECT_EQ(landing.kind, Kind::cleanup);
    EXPECT_EQ(landing.pad, function + 0x60);
  }
}

TEST(ExceptionTable, SelectorNamesTheAcceptedClause) {
  EXPECT_EQ(find(sample, 0x30, 0xbb).selector, 2U);
  const Landing landing = find(sample, 0x30, 0);
  EXPECT_EQ(landing.kind, Kind::handler);
  EXPECT_EQ(landing.selector, 1U);
  EXPECT_EQ(landing.pad, function + 0x68);
}

TEST(ExceptionTable, PadIsEnteredWithoutAMatchOnlyForACleanup) {
  EXPECT_EQ(find(sample, 0x30).kind, Kind::none);
  EXPECT_EQ(find(sample, 0x40).kind, Kind::cleanup);
  EXPECT_EQ(find(sample, 0x40, 0xbb).kind, Kind::handler);
}

TEST(ExceptionTable, RelativeTypesCountFromTheirEntryButNullStaysNull) {
  const Bytes table = sample_with(type_encoding_at, 0x9b);
  const auto entry = reinterpret_cast<std::uintptr_t>(&table[second_type_at]);
  EXPECT_TRUE(find(table, 0x30, entry + 0xbb).type.indirect);
  const Landing catch_all = find(table, 0x30, 0);
  EXPECT_EQ(catch_all.kind, Kind::handler);
  EXPECT_FALSE(catch_all.type.indirect);
}

TEST(ExceptionTable, PadsMayHaveABaseOfTheirOwn) {
  const Bytes table = {0x02, 0x00, 0x50, 0xff, 0x02, 7, 0, 0, 8, 0, 0x00, 0x01, 0};
  EXPECT_EQ(find(table, 4).pad, 0x5100U);
}

TEST(ExceptionTable, EveryTruncationIsMalformed) {
  for (Bytes table = sample; !table.empty();) {
    table.pop_back();
    EXPECT_EQ(find(table, 0x30).kind, Kind::malformed) << table.size();
  }
}

TEST(ExceptionTable, NonsenseIsMalformed) {
  const auto kind = [](const Bytes& table) { return find(table, 0x30).kind; };
  EXPECT_EQ(kind(sample_with(first_action_at + 1, 1)), Kind::malformed) << "a loop of actions";
  EXPECT_EQ(kind(sample_with(first_action_at + 1, 0x7b)), Kind::malformed) << "a link outside";
  EXPECT_EQ(kind(sample_with(first_action_at, 60)), Kind::malformed) << "no such type";
  EXPECT_EQ(kind(sample_with(type_encoding_at, 0x01)), Kind::malformed) << "types of no size";
  EXPECT_EQ(kind(sample_with(type_encoding_at, 0x33)), Kind::malformed) << "an unknown base";
  Bytes endless(16, 0x80);
  endless[0] = 0xff;
  EXPECT_EQ(kind(endless), Kind::malformed) << "an endless number";
}

}  // namespace
}  // namespace baton
