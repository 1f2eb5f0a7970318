// Where a thread's stack is. POSIX does not tell, so the thread looks for its ends.
#include <sys/resource.h>
#include <unwind.h>

#include <algorithm>

#include "platform/posix/loaded_image.h"
#include "platform/posix/services.h"

namespace baton::os {
namespace {

struct OutermostFrame {
  std::uintptr_t top = 0;
  std::uintptr_t function = 0;
};

OutermostFrame find_outermost_frame() {
  OutermostFrame outermost;
  _Unwind_Backtrace(
      [](_Unwind_Context* frame, void* context) {
        auto& found = *static_cast<OutermostFrame*>(context);
        found.top = _Unwind_GetCFA(frame);
        if (_Unwind_GetIP(frame)) found.function = _Unwind_GetRegionStart(frame);
        return _URC_NO_REASON;
      },
      &outermost);
  return outermost;
}

std::uintptr_t find_entry_point() {
  const void* program = program_headers();
  std::uintptr_t entry = 0;
  for_each_segment(PT_LOAD, [&](const dl_phdr_info& image, const ElfW(Phdr) & segment) {
    if (image.dlpi_phdr != program || segment.p_offset != 0) return;
    entry = image.dlpi_addr +
            reinterpret_cast<const ElfW(Ehdr)*>(image.dlpi_addr + segment.p_vaddr)->e_entry;
  });
  return entry;
}

// How far below the frames in use a stack is taken to reach, if no guard page comes first.
std::uintptr_t greatest_depth() {
  constexpr rlim_t least = 8 << 20, most = 64 << 20;
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  return static_cast<std::uintptr_t>(std::clamp(limit.rlim_cur, least, most));
}

}  // namespace

AddressRange find_this_threads_stack() {
  constexpr std::uintptr_t page = MemoryView::page_size;
  const std::uintptr_t here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) & -page;
  const std::uintptr_t lowest = here - std::min(here, greatest_depth());
  AddressRange stack{here, find_outermost_frame().top};
  MemoryView memory;
  if (!memory.is_usable() || stack.end <= here) return {};
  while (stack.begin > lowest && !memory.words_from(stack.begin - page).empty())
    stack.begin -= page;
  return stack;
}

bool is_main_thread() { return find_outermost_frame().function == find_entry_point(); }

// Nor can one thread ask where another is.
long this_threads_number() { return 0; }

bool is_asleep(long) { return true; }

bool is_last_thread() { return true; }

std::uintptr_t find_stack_pointer(const ThreadPlace&) { return 0; }

}  // namespace baton::os
