// What the tests of every sniffer ask of it.
#pragma once

#include <gtest/gtest.h>

#include <span>
#include <string>

#include "caller_shapes.h"
#include "guarded_code.h"

using Shapes = std::span<const caller_shapes::Shape>;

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
