// The environment and standard error on Windows.
#include <windows.h>

#include <cstdlib>

#include "platform/port.h"

namespace baton::os {

const char* environment_variable(const char* name) { return std::getenv(name); }

void write_error(const char* text, std::size_t length) {
  const DWORD saved = GetLastError();
  DWORD written = 0;
  WriteFile(GetStdHandle(STD_ERROR_HANDLE), text, static_cast<DWORD>(length), &written, nullptr);
  SetLastError(saved);
}

}  // namespace baton::os
