// Loaded images and backtraces on Windows.
#include <windows.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>

#include "platform/port.h"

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

// A handle is the image's first address.
char* find_image_path(const void* address_or_handle) {
  Path path;
  return find_image(address_or_handle, GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT, path)
             ? _strdup(path)
             : nullptr;
}

char* resolve_image_path(const char* name) {
  const HMODULE image = GetModuleHandleA(name);
  return image ? find_image_path(image) : nullptr;
}

// What this serves, a C++ runtime that is private to an image, cannot catch objects on Windows.
void* find_thread_local_word(const void*) { return nullptr; }

// Each import names its DLL.
void* find_interposable(const char*) { return nullptr; }

void* find_dispatch_variable(const char* name, const void*) {
  for (const wchar_t* file : {L"dispatch.dll", L"libdispatch.dll"}) {
    if (HMODULE library = GetModuleHandleW(file)) {
      return reinterpret_cast<void*>(GetProcAddress(library, name));
    }
  }
  return nullptr;
}

std::size_t capture_backtrace(std::span<void*> frames) {
  return RtlCaptureStackBackTrace(0, static_cast<DWORD>(frames.size()), frames.data(), nullptr);
}

CodePlace locate_call(const void* return_address) {
  const char* call = static_cast<const char*>(return_address) - 1;
  CodePlace place;
  Path path;
  place.image_base = find_image(call, GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT, path);
  if (!place.image_base) return place;
  const char* separator = std::strrchr(path, '\\');
  std::snprintf(place.image, sizeof place.image, "%s", separator ? separator + 1 : path);
#ifdef _WIN64
  DWORD64 base = 0;
  if (const auto* entry = RtlLookupFunctionEntry(reinterpret_cast<DWORD64>(call), &base, nullptr)) {
    place.function = reinterpret_cast<const void*>(base + entry->BeginAddress);
  }
#endif
  return place;
}

// Looking up a module does not wait for a thread that is running a library's initialisers.
void run_last_report(void (*report)()) { report(); }

}  // namespace baton::os
