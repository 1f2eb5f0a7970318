// The few parts of the C++ library that libc++'s headers do not define.
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <memory>  // NOLINT(readability-duplicate-include)
#include <new>
#include <typeinfo>

// Type descriptors point at this table, but catching never calls through it.
extern const void* const type_info_table asm("??_7type_info@@6B@") = nullptr;

int std::type_info::__compare(const type_info& other) const noexcept {
  return std::strcmp(__data.__decorated_name, other.__data.__decorated_name);
}

void std::terminate() noexcept { std::abort(); }

void std::__libcpp_verbose_abort(const char* format, ...) {
  std::va_list arguments;
  va_start(arguments, format);
  std::vfprintf(stderr, format, arguments);
  va_end(arguments);
  std::abort();
}

void std::__throw_bad_alloc() { __libcpp_verbose_abort("out of memory\n"); }

void* std::align(size_t alignment, size_t size, void*& next, size_t& room) {
  const size_t padding = -reinterpret_cast<uintptr_t>(next) & (alignment - 1);
  if (padding > room || size > room - padding) return nullptr;
  room -= padding;
  return next = static_cast<char*>(next) + padding;
}
