#include <windows.h>

#include <cstdio>
#include <utility>

#include "platform/port.h"

namespace baton::os {
namespace {

struct WidePath {
  explicit WidePath(const char* path) {
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, text, static_cast<int>(std::size(text))))
      *text = L'\0';
  }
  wchar_t text[4200];
};

// Gives its owner alone any access; null if that fails. Its library is opened here, so that
// programs need not link it.
PSECURITY_DESCRIPTOR make_private_descriptor() {
  using Convert = BOOL(WINAPI*)(LPCWSTR, DWORD, PSECURITY_DESCRIPTOR*, PULONG);
  const HMODULE library = LoadLibraryExW(L"advapi32.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
  const auto convert = reinterpret_cast<Convert>(
      GetProcAddress(library, "ConvertStringSecurityDescriptorToSecurityDescriptorW"));
  PSECURITY_DESCRIPTOR descriptor = nullptr;
  return convert && convert(L"D:P(A;;FA;;;OW)", 1, &descriptor, nullptr) ? descriptor : nullptr;
}

HANDLE as_handle(std::intptr_t handle) { return reinterpret_cast<HANDLE>(handle); }

}  // namespace

PrivateFile::PrivateFile(const char* path) : path_(path) {
  std::snprintf(temporary_path_, sizeof temporary_path_, "%s.%lu.part", path,
                static_cast<unsigned long>(GetCurrentThreadId()));
  SECURITY_ATTRIBUTES security{sizeof security, make_private_descriptor(), FALSE};
  if (security.lpSecurityDescriptor) {
    handle_ = reinterpret_cast<std::intptr_t>(CreateFileW(WidePath(temporary_path_).text,
                                                          GENERIC_WRITE, 0, &security, CREATE_NEW,
                                                          FILE_ATTRIBUTE_NORMAL, nullptr));
  }
  if (handle_ == -1) {
    fail();
    *temporary_path_ = '\0';
  }
  LocalFree(security.lpSecurityDescriptor);
}

PrivateFile::~PrivateFile() {
  if (handle_ != -1) CloseHandle(as_handle(handle_));
  if (*temporary_path_) DeleteFileW(WidePath(temporary_path_).text);
}

void PrivateFile::fail(const char*) {
  if (!error())
    std::snprintf(error_, sizeof error_, "Windows error %lu",
                  static_cast<unsigned long>(GetLastError()));
}

void PrivateFile::write(std::string_view bytes) {
  DWORD written = 0;
  if (!error() && !WriteFile(as_handle(handle_), bytes.data(), static_cast<DWORD>(bytes.size()),
                             &written, nullptr))
    fail();
}

void PrivateFile::commit() {
  if (error()) return;
  if (!FlushFileBuffers(as_handle(handle_)) ||
      !CloseHandle(as_handle(std::exchange(handle_, -1))) ||
      !MoveFileExW(WidePath(temporary_path_).text, WidePath(path_).text, MOVEFILE_REPLACE_EXISTING))
    return fail();
  *temporary_path_ = '\0';
}

const char* call_on_signal(std::string_view, void (*)()) { return "Windows has no such signals"; }

}  // namespace baton::os
