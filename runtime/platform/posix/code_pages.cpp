// Executable memory on Linux, also where writable memory may never become executable.
#include "platform/code_pages.h"

#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstring>

namespace baton::os {
namespace {

int code_protection() {
#if defined(PROT_BTI) && defined(HWCAP2_BTI)
  if (getauxval(AT_HWCAP2) & HWCAP2_BTI) return PROT_READ | PROT_EXEC | PROT_BTI;
#endif
  return PROT_READ | PROT_EXEC;
}

void* write_then_protect(std::span<const std::uint8_t> code) {
  void* copy =
      mmap(nullptr, code.size(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (copy == MAP_FAILED) return MAP_FAILED;
  std::memcpy(copy, code.data(), code.size());
  if (mprotect(copy, code.size(), code_protection()) == 0) return copy;
  munmap(copy, code.size());
  return MAP_FAILED;
}

// PR_SET_MDWE and systemd's MemoryDenyWriteExecute still let a file be mapped as code.
void* map_through_file(std::span<const std::uint8_t> code) {
  const int file = memfd_create("objc-trampolines", MFD_CLOEXEC);
  if (file < 0) return MAP_FAILED;
  // Not write() and close(), which are cancellation points: the caller holds a lock.
  const bool written =
      syscall(SYS_write, file, code.data(), code.size()) == static_cast<long>(code.size());
  void* copy =
      written ? mmap(nullptr, code.size(), code_protection(), MAP_PRIVATE, file, 0) : MAP_FAILED;
  syscall(SYS_close, file);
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
