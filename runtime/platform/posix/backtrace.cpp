// Backtraces on ELF systems.
#include <dlfcn.h>
#include <unwind.h>

#include <cstdio>

#include "platform/os.h"

namespace baton::os {

std::size_t capture_backtrace(std::span<void*> frames) {
  std::span<void*> unfilled = frames;
  _Unwind_Backtrace(
      [](_Unwind_Context* context, void* argument) {
        auto& rest = *static_cast<std::span<void*>*>(argument);
        if (rest.empty() || _Unwind_GetIP(context) == 0) return _URC_END_OF_STACK;
        rest.front() = reinterpret_cast<void*>(_Unwind_GetIP(context));
        rest = rest.subspan(1);
        return _URC_NO_REASON;
      },
      &unfilled);
  return frames.size() - unfilled.size();
}

void describe_code_address(const void* address, std::span<char> text) {
  Dl_info image{};
  const auto past = [address](const void* start) {
    return static_cast<const char*>(address) - static_cast<const char*>(start);
  };
  if (!dladdr(address, &image)) {
    std::snprintf(text.data(), text.size(), "%p", address);
  } else if (image.dli_sname) {
    std::snprintf(text.data(), text.size(), "%s+0x%tx (%s)", image.dli_sname, past(image.dli_saddr),
                  image.dli_fname);
  } else {
    std::snprintf(text.data(), text.size(), "%s+0x%tx", image.dli_fname, past(image.dli_fbase));
  }
}

}  // namespace baton::os
