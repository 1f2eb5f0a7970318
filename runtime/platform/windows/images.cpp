// Loaded images and backtraces on Windows.
#include <windows.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "platform/os.h"

namespace baton::os {
namespace {

constexpr int longest_path = 1024;
using Path = char[3 * longest_path];  // UTF-8 takes up to three bytes for a unit of UTF-16.

// The image that holds `address`, or null.
HMODULE find_image(const void* address, DWORD flags, Path& path) {
  HMODULE image = nullptr;
  wchar_t wide_path[longest_path];
  const bool found =
      GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | flags,
                         static_cast<const wchar_t*>(address), &image) &&
      GetModuleFileNameW(image, wide_path, longest_path) &&
      WideCharToMultiByte(CP_UTF8, 0, wide_path, -1, path, sizeof path, nullptr, nullptr);
  return found ? image : nullptr;
}

}  // namespace

char* pin_image(const void* address) {
  Path path;
  return address && find_image(address, GET_MODULE_HANDLE_EX_FLAG_PIN, path) ? _strdup(path)
                                                                             : nullptr;
}

std::size_t capture_backtrace(std::span<void*> frames) {
  return RtlCaptureStackBackTrace(0, static_cast<DWORD>(frames.size()), frames.data(), nullptr);
}

void describe_code_address(const void* address, std::span<char> text) {
  Path path;
  if (const void* image = find_image(address, GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT, path)) {
    const auto offset = static_cast<const char*>(address) - static_cast<const char*>(image);
    std::snprintf(text.data(), text.size(), "%s+0x%x", path, static_cast<unsigned>(offset));
  } else {
    std::snprintf(text.data(), text.size(), "%p", address);
  }
}

}  // namespace baton::os
