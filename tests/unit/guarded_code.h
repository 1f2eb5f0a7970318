// Machine code for tests, written as in caller_shapes.h.
#pragma once

#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <sstream>
#include <string>
#include <vector>

using Bytes = std::vector<std::uint8_t>;

inline Bytes parse_word(const std::string& word) {
  constexpr std::uint8_t trap = 0xcc;
  if (word.front() == '+') return Bytes(std::stoul(word), trap);
  Bytes bytes;
  for (std::size_t i = 0; i < word.size(); i += 2) {
    bytes.push_back(static_cast<std::uint8_t>(std::stoul(word.substr(i, 2), nullptr, 16)));
  }
  return bytes;
}

inline std::vector<std::string> words_of(const std::string& text) {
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

inline std::uintptr_t address_of(const GuardedCode& code) {
  return reinterpret_cast<std::uintptr_t>(code.begin());
}
