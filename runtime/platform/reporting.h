// What a report needs that is written while the program runs: a file, and a signal that asks for
// it.
#pragma once

#include <cstdint>
#include <string_view>

#pragma GCC visibility push(hidden)
namespace baton::os {

// Only its user can read it, and it appears at its path whole or not at all.
class PrivateFile {
 public:
  explicit PrivateFile(const char* path);
  PrivateFile(const PrivateFile&) = delete;
  PrivateFile& operator=(const PrivateFile&) = delete;
  ~PrivateFile();

  // After a failure these two do nothing.
  void write(std::string_view bytes);
  void commit();
  // Why it has failed, or null.
  const char* error() const { return *error_ ? error_ : nullptr; }

 private:
  void fail(const char* reason = nullptr);  // By default, the system's last.

  const char* path_;
  char temporary_path_[4200] = "";  // Empty unless there is such a file.
  char error_[128] = "";
  std::intptr_t handle_ = -1;
  [[maybe_unused]] std::uint64_t size_ = 0;
};

// Runs `report` on a thread of its own whenever the signal arrives, also in the child of a fork.
// `name` is as people type one: USR2, sigusr2 or 12. Gives why that cannot be done, or null.
const char* call_on_signal(std::string_view name, void (*report)());

}  // namespace baton::os
#pragma GCC visibility pop
