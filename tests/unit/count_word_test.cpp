// The forms of a count word, and the changes between them.
#include "abi/count_word.h"

#include <gtest/gtest.h>

#include <bit>
#include <cstdint>

namespace baton {
namespace {

using Mark = CountWord::Mark;

constexpr Tag mine = CountWord::make_tag(5);
constexpr std::size_t size_class = 9;

CountWord marked(Tag owner) {
  return CountWord::fresh(owner, size_class).with(Mark::weak).with(Mark::associated);
}

CountWord plus(CountWord word, std::uintptr_t retains) {
  return std::bit_cast<CountWord>(std::bit_cast<std::uintptr_t>(word) + retains * CountWord::one);
}

void expect_fields_kept(CountWord word) {
  EXPECT_EQ(word.size_class(), size_class);
  EXPECT_TRUE(word.has(Mark::weak) && word.has(Mark::associated));
}

TEST(CountWord, BelongsToOneTagOnly) {
  const Tag last = CountWord::make_tag(CountWord::tag_number_limit - 1);
  const Tag tags[] = {CountWord::make_tag(1), mine, CountWord::make_tag(6), last};
  for (const Tag owner : tags) {
    const CountWord word = marked(owner).plus_one();
    EXPECT_TRUE(word.is_biased() && !word.is_shared() && !word.is_owned_by(no_tag));
    EXPECT_EQ(word.tag(), owner);
    for (const Tag asker : tags) {
      EXPECT_EQ(word.owner_can_retain(asker), asker == owner);
      EXPECT_FALSE(marked(0).is_owned_by(asker) || word.dying().is_owned_by(asker));
    }
  }
}

TEST(CountWord, TheLastReleaseLeavesItDying) {
  for (const Tag owner : {mine, Tag{0}}) {
    EXPECT_EQ(marked(owner).retained().released().count(), 1U);
    const CountWord dying = marked(owner).released();
    EXPECT_TRUE(dying.is_exactly_dying() && !dying.is_freed());
    EXPECT_EQ(dying.count(), 0U);
    EXPECT_TRUE(dying.plus_one().is_dying() && dying.minus_one().is_dying());
    expect_fields_kept(dying);
  }
}

TEST(CountWord, SubtractingFromASharedOneMakesItDying) {
  EXPECT_TRUE(marked(0).minus_one().is_dying());
  expect_fields_kept(marked(0).minus_one());
}

TEST(CountWord, ChangesHandsWithItsCount) {
  for (const Tag heir : {CountWord::make_tag(77), Tag{0}}) {
    const CountWord word = plus(marked(mine), 41).given_to(heir);
    EXPECT_EQ(word.count(), 42U);
    EXPECT_EQ(word.is_shared(), heir == 0);
    expect_fields_kept(word);
  }
}

TEST(CountWord, AFullBiasedCountOverflowsIntoASharedOne) {
  CountWord word = marked(mine);
  std::size_t count = 1;
  for (; word.owner_can_retain(mine); ++count) word = word.plus_one();
  EXPECT_TRUE(word.is_owned_by(mine));
  EXPECT_EQ(word.count(), count);
  word = word.retained();
  EXPECT_TRUE(word.is_shared());
  EXPECT_EQ(word.count(), count + 1);
  expect_fields_kept(word);
}

TEST(CountWord, AFullSharedCountSaturates) {
  std::uintptr_t retains = 1;
  while (plus(marked(0), retains).can_retain_shared()) retains *= 2;
  const CountWord full = plus(marked(0), retains - 1).retained();
  EXPECT_EQ(full.count(), retains + 1);
  const CountWord pinned = full.retained();
  // Also after updates by threads that saw the word before it was pinned.
  for (const CountWord word : {pinned, plus(pinned, 1000), pinned.minus_one()}) {
    EXPECT_FALSE(word.is_live() || word.is_dying() || word.is_shared() || word.is_biased());
    EXPECT_EQ(word.count(), SIZE_MAX);
    expect_fields_kept(word);
  }
}

}  // namespace
}  // namespace baton
