// Checking tools on Windows, where only AddressSanitizer exists.
#include <windows.h>

#include "platform/port.h"

namespace baton::os {
namespace {

template <typename Function>
Function* sanitizer_function(const char* name) {
  constexpr const wchar_t* library =
      sizeof(void*) == 8 ? L"clang_rt.asan_dynamic-x86_64.dll" : L"clang_rt.asan_dynamic-i386.dll";
  const HMODULE sanitizer = GetModuleHandleW(library);
  if (!sanitizer) return nullptr;
  return reinterpret_cast<Function*>(reinterpret_cast<void*>(GetProcAddress(sanitizer, name)));
}

// Set once, before there is a second thread in the runtime.
constinit int (*is_poisoned)(const void*) = nullptr;
constinit void (*report_load)(const void*) = nullptr;

}  // namespace

Checkers detect_checkers() {
  is_poisoned = sanitizer_function<int(const void*)>("__asan_address_is_poisoned");
  report_load = sanitizer_function<void(const void*)>("__asan_report_load1");
  return {.memory = is_poisoned != nullptr, .races = false};
}

void announce_release(const void*) {}

void announce_acquire(const void*) {}

void check_not_freed(const void* address) {
  if (is_poisoned && report_load && is_poisoned(address)) report_load(address);
}

}  // namespace baton::os
