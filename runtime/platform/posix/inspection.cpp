// Looking through the process's memory on ELF systems.
#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>
#include <unwind.h>

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "platform/posix/loaded_image.h"
#include "platform/posix/services.h"
#include "platform/posix/unobtrusive.h"

extern "C" {
[[gnu::weak, gnu::visibility("default")]] int __sanitizer_get_ownership(
    const volatile void* address);
[[gnu::weak, gnu::visibility("default")]] std::size_t __sanitizer_get_allocated_size(
    const volatile void* address);
}

namespace baton::os {
namespace {

// Of the C library's structure for the thread, with its specific values.
std::uintptr_t end_of_structure(std::uintptr_t self) {
  constexpr std::uintptr_t largest_size = 2048;
#ifdef __GLIBC__
  return self + largest_size;
#else
  // musl keeps the first thread's values among its globals, and the structure among malloc's
  // blocks.
  if (is_main_thread()) return self;
  // Another thread's are the nearest thing beyond the structure that it points at. A block may come
  // right after them.
  constexpr std::uintptr_t size_of_values = 128 * sizeof(void*);
  const std::span fields(reinterpret_cast<const std::uintptr_t*>(self), 24);
  std::uintptr_t values = self + largest_size - size_of_values;
  for (const std::uintptr_t field : fields) {
    if (field >= self + fields.size_bytes()) values = std::min(values, field);
  }
  return values + size_of_values;
#endif
}

// That structure, and the variables beside it.
AddressRange this_threads_variables() {
  const auto self = std::bit_cast<std::uintptr_t>(pthread_self());
  AddressRange range{self, end_of_structure(self)};
  constexpr std::uintptr_t furthest = 1 << 20;
  for_each_segment(PT_TLS, [&](const dl_phdr_info& image, const ElfW(Phdr) & segment) {
    const auto begin = reinterpret_cast<std::uintptr_t>(image.dlpi_tls_data);
    if (begin - self + furthest < 2 * furthest &&
        begin + segment.p_memsz - self + furthest < 2 * furthest)
      range = {std::min(range.begin, begin),
               std::max<std::uintptr_t>(range.end, begin + segment.p_memsz)};
  });
  return range;
}

// Code, but not the start of a function, such as main() in a saved register.
bool may_be_return_address(std::uintptr_t address) {
  bool found = false;
  for_each_segment(PT_LOAD, [&](const dl_phdr_info& image, const ElfW(Phdr) & segment) {
    if (segment.p_flags & PF_X)
      found |= address - image.dlpi_addr - segment.p_vaddr < segment.p_memsz;
  });
  const auto* code = reinterpret_cast<const char*>(address);
  return found && locate_call(code + 1).function != code;
}

struct ExitCall {
  std::uintptr_t frame = 0;  // Where the frame of exit() starts; 0 if it was not found.
  bool is_from_c_library = false;
};

ExitCall unwind_to_exit() {
  struct Search {
    std::uintptr_t pointer = 0;
    int frames_above = 0;
  } search;
  _Unwind_Backtrace(
      [](_Unwind_Context* frame, void* context) {
        Search& found = *static_cast<Search*>(context);
        if (found.pointer && _Unwind_GetIP(frame)) ++found.frames_above;
        if (_Unwind_GetRegionStart(frame) == reinterpret_cast<std::uintptr_t>(&std::exit) &&
            !found.pointer)
          found.pointer = _Unwind_GetCFA(frame);
        return _URC_NO_REASON;
      },
      &search);
  constexpr int frames_above_main = 3;
  return {search.pointer, search.frames_above <= frames_above_main};
}

// For a C library without unwind tables, such as musl. Its exit() is a few instructions that start
// with a call of the handlers, and the next return address on the stack is into its caller.
[[clang::no_sanitize("address")]] ExitCall search_stack_for_exit() {
  constexpr std::uintptr_t size_of_exit = 64;
  const auto exit_code = reinterpret_cast<std::uintptr_t>(&std::exit);
  const auto* end = reinterpret_cast<const std::uintptr_t*>(find_this_threads_stack().end);
  const auto* place = static_cast<const std::uintptr_t*>(__builtin_frame_address(0));
  while (place < end && *place - exit_code - 1 >= size_of_exit) ++place;
  if (place >= end) return {};
  const auto frame = reinterpret_cast<std::uintptr_t>(++place);
  const char* c_library = find_loaded_image(exit_code).path;
  while (place < end && !may_be_return_address(*place)) ++place;
  return {frame, *c_library && place < end && find_loaded_image(*place).path == c_library};
}

}  // namespace

// A write to a pipe fails if its source is not mapped, also under emulators and in sandboxes.
bool MemoryView::open() { return pipe2(channel_, O_CLOEXEC | O_NONBLOCK) == 0; }

void MemoryView::close() {
  for (const int end : channel_) plain_close(end);
}

bool MemoryView::read_page(std::uintptr_t address, void* copy) {
  const long written = plain_write(channel_[1], reinterpret_cast<const void*>(address), page_size);
  return written > 0 && plain_read(channel_[0], copy, page_size) == long{page_size};
}

std::size_t MemoryView::heap_block_size(std::uintptr_t address) {
  if (!__sanitizer_get_ownership) return read_heap_block_size(*this, address);
  const auto* block = reinterpret_cast<const void*>(address);
  return address % 16 == 0 && __sanitizer_get_ownership(block)
             ? __sanitizer_get_allocated_size(block)
             : 0;
}

void for_each_image_part(const std::function<void(ImagePart)>& visit) {
  for_each_segment(PT_LOAD, [&](const dl_phdr_info& image, const ElfW(Phdr) & segment) {
    const std::uintptr_t begin = image.dlpi_addr + segment.p_vaddr;
    visit({{begin, begin + segment.p_memsz}, (segment.p_flags & PF_W) != 0});
  });
}

ThreadPlace locate_this_thread() {
  const Unobtrusive unobtrusive;
  ThreadPlace place{
      .stack = find_this_threads_stack(), .variables = {}, .number = this_threads_number()};
  if (!place.stack.contains(std::bit_cast<std::uintptr_t>(pthread_self())))
    place.variables = this_threads_variables();
  return place;
}

std::uintptr_t stack_pointer_before_exit() {
  constexpr std::uintptr_t saved_registers = 12 * sizeof(std::uintptr_t);
  ExitCall call = unwind_to_exit();
  if (!call.frame) call = search_stack_for_exit();
  if (!call.frame) return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  const bool main_has_returned = call.is_from_c_library && is_main_thread();
  return main_has_returned ? 0 : call.frame - saved_registers;
}

}  // namespace baton::os
