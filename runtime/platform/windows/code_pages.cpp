// Executable memory on Windows.
#include <windows.h>

#include <cstring>

#include "platform/port.h"

namespace baton::os {

const std::uint8_t* map_code(std::span<const std::uint8_t> code) {
  void* copy = VirtualAlloc(nullptr, code.size(), MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  if (!copy) return nullptr;
  std::memcpy(copy, code.data(), code.size());
  DWORD old_protection = 0;
  if (!VirtualProtect(copy, code.size(), PAGE_EXECUTE_READ, &old_protection)) {
    VirtualFree(copy, 0, MEM_RELEASE);
    return nullptr;
  }
  FlushInstructionCache(GetCurrentProcess(), copy, code.size());
  return static_cast<const std::uint8_t*>(copy);
}

}  // namespace baton::os
