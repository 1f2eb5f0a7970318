#include <malloc.h>
#include <windows.h>

#include <algorithm>
#include <cstdio>

#include "platform/port.h"

namespace baton::os {
namespace {

// Stores as many as there is room for, and counts them all.
std::size_t walk_heap(HANDLE heap, std::span<AddressRange> blocks) {
  std::size_t count = 0;
  for (PROCESS_HEAP_ENTRY entry{}; HeapWalk(heap, &entry);) {
    if (!(entry.wFlags & PROCESS_HEAP_ENTRY_BUSY)) continue;
    const auto begin = reinterpret_cast<std::uintptr_t>(entry.lpData);
    if (count < blocks.size()) blocks[count] = {begin, begin + entry.cbData};
    ++count;
  }
  return count;
}

// The list is not on the heap, which must not change during a walk.
std::span<AddressRange> list_heap_blocks() {
  const auto heap = reinterpret_cast<HANDLE>(_get_heap_handle());
  if (!HeapLock(heap)) return {};
  const std::size_t count = walk_heap(heap, {});
  auto* room = static_cast<AddressRange*>(VirtualAlloc(nullptr, count * sizeof(AddressRange),
                                                       MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE));
  const std::span blocks(room, room ? count : 0);
  walk_heap(heap, blocks);
  HeapUnlock(heap);
  std::ranges::sort(blocks, {}, &AddressRange::begin);
  return blocks;
}

void free_list(std::span<AddressRange> blocks) {
  if (!blocks.empty()) VirtualFree(blocks.data(), 0, MEM_RELEASE);
}

}  // namespace

bool MemoryView::open() { return true; }

void MemoryView::close() { free_list(heap_blocks_); }

// Touching a guard page would keep its stack from growing.
bool MemoryView::read_page(std::uintptr_t address, void* copy) {
  const auto* page = reinterpret_cast<const void*>(address);
  MEMORY_BASIC_INFORMATION region;
  return VirtualQuery(page, &region, sizeof region) && region.State == MEM_COMMIT &&
         !(region.Protect & PAGE_GUARD) &&
         ReadProcessMemory(GetCurrentProcess(), page, copy, page_size, nullptr);
}

// HeapValidate() would believe whatever lies before the address, and can crash on that.
std::size_t MemoryView::heap_block_size(std::uintptr_t address) {
  if (address % MEMORY_ALLOCATION_ALIGNMENT != 0) return 0;
  if (!has_walked_heap_) {
    free_list(heap_blocks_);
    heap_blocks_ = list_heap_blocks();
    has_walked_heap_ = true;
  }
  const auto block = std::ranges::lower_bound(heap_blocks_, address, {}, &AddressRange::begin);
  return block != heap_blocks_.end() && block->begin == address ? block->end - address : 0;
}

void for_each_image_part(const std::function<void(ImagePart)>& visit) {
  MEMORY_BASIC_INFORMATION region;
  for (std::uintptr_t begin = 0;
       VirtualQuery(reinterpret_cast<const void*>(begin), &region, sizeof region);
       begin += region.RegionSize) {
    const bool is_writable = region.Protect & (PAGE_READWRITE | PAGE_WRITECOPY);
    if (region.Type == MEM_IMAGE) visit({{begin, begin + region.RegionSize}, is_writable});
    if (begin + region.RegionSize < begin) break;
  }
}

ThreadPlace locate_this_thread() {
  MEMORY_BASIC_INFORMATION in_use{};
  VirtualQuery(&in_use, &in_use, sizeof in_use);
  return {.stack = {reinterpret_cast<std::uintptr_t>(in_use.AllocationBase),
                    reinterpret_cast<std::uintptr_t>(in_use.BaseAddress) + in_use.RegionSize},
          .variables = {}};
}

std::uintptr_t find_stack_pointer(const ThreadPlace&) { return 0; }

// The frames of exit() cannot be told from the program's.
std::uintptr_t stack_pointer_before_exit() { return 0; }

std::uintptr_t name_variable(std::uintptr_t address, std::span<char> name) {
  std::snprintf(name.data(), name.size(), "%s",
                locate_call(reinterpret_cast<const void*>(address + 1)).image);
  return address + MemoryView::page_size - address % MemoryView::page_size;
}

void wipe_freed_memory() {}

}  // namespace baton::os
