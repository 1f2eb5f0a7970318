// Executable memory, also where writable memory may never become executable.
#include <sys/mman.h>

#include <cstring>

#include "platform/posix/services.h"

namespace baton::os {
namespace {

void* write_then_protect(std::span<const std::uint8_t> code) {
  void* copy = mmap(nullptr, code.size(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  if (copy == MAP_FAILED) return MAP_FAILED;
  std::memcpy(copy, code.data(), code.size());
  if (mprotect(copy, code.size(), code_protection()) == 0) return copy;
  munmap(copy, code.size());
  return MAP_FAILED;
}

// A policy such as systemd's MemoryDenyWriteExecute still lets a file be mapped as code.
void* map_through_file(std::span<const std::uint8_t> code) {
  const int file = open_nameless_file();
  if (file < 0) return MAP_FAILED;
  // The caller holds a lock.
  const bool written =
      plain_write(file, code.data(), code.size()) == static_cast<long>(code.size());
  void* copy =
      written ? mmap(nullptr, code.size(), code_protection(), MAP_PRIVATE, file, 0) : MAP_FAILED;
  plain_close(file);
  return copy;
}

}  // namespace

const std::uint8_t* map_code(std::span<const std::uint8_t> code) {
  void* copy = write_then_protect(code);
  if (copy == MAP_FAILED) copy = map_through_file(code);
  if (copy == MAP_FAILED) return nullptr;
  __builtin___clear_cache(static_cast<char*>(copy), static_cast<char*>(copy) + code.size());
  return static_cast<const std::uint8_t*>(copy);
}

}  // namespace baton::os
