#include "support/name_table.h"

#include <gtest/gtest.h>

#include <string>

namespace baton {
namespace {

TEST(Named, EveryCharacterCounts) {
  for (std::size_t length = 0; length < 40; ++length) {
    const std::string text(length, 'a');
    const Named named = Named::of(text.c_str());
    EXPECT_TRUE(named == Named::of(std::string(text).c_str()));
    EXPECT_FALSE(named == Named::of((text + 'a').c_str()));
    for (std::size_t i = 0; i < length; ++i) {
      std::string other = text;
      other[i] = 'b';
      EXPECT_NE(named.hash, Named::of(other.c_str()).hash) << other;
      EXPECT_FALSE(named == named.with_text(other.c_str())) << other;
    }
  }
}

}  // namespace
}  // namespace baton
