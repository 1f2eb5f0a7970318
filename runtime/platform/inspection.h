// Looking through the process's own memory, for the graph of objects.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#pragma GCC visibility push(hidden)
namespace baton::os {

struct AddressRange {
  std::uintptr_t begin = 0;
  std::uintptr_t end = 0;

  bool contains(std::uintptr_t address) const { return address - begin < end - begin; }
};

// Copies of memory that may be unmapped at any moment. The system does the reading.
class MemoryView {
 public:
  static constexpr std::size_t page_size = 4096;
  using Words = std::span<const std::uintptr_t>;

  MemoryView();
  MemoryView(const MemoryView&) = delete;
  MemoryView& operator=(const MemoryView&) = delete;
  ~MemoryView();

  bool is_usable() const { return pages_ && is_open_; }

  // From an aligned address to the end of its page, until the next call. Empty if that is not
  // mapped.
  Words words_from(std::uintptr_t address);

  // Drops the copies, which may have grown old.
  void forget();

  // The size of the malloc block that seems to start at the address, or 0. Always 0 where the
  // layout of the heap is unknown.
  std::size_t heap_block_size(std::uintptr_t address);

 private:
  struct Page;

  // Each system has its own of these three.
  bool open();
  void close();
  bool read_page(std::uintptr_t address, void* copy);

  Page* pages_;
  [[maybe_unused]] int channel_[2] = {-1, -1};
  // Where only a walk of the heap tells its blocks: those, in order, and whether that is recent.
  [[maybe_unused]] std::span<AddressRange> heap_blocks_;
  bool has_walked_heap_ = false;
  bool is_open_ = open();
};

// For memory that is about to be freed. Whoever gets it next would seem to hold what it points at.
void wipe(void* memory, std::size_t size);

// Has the C library do the same for what anyone frees from now on, as far as it can.
void wipe_freed_memory();

struct ImagePart : AddressRange {
  bool has_variables = false;  // Otherwise it is code or constants.
};
// Of every image. It may wait for the system's loader, and `visit` must not throw.
void for_each_image_part(const std::function<void(ImagePart)>& visit);

struct ThreadPlace {
  AddressRange stack;
  AddressRange variables;  // Thread-local ones that lie outside the stack.
  long number = 0;
};
ThreadPlace locate_this_thread();

// The lowest address in use on another thread's stack, or 0 if that is unknown.
std::uintptr_t find_stack_pointer(const ThreadPlace& thread);
// The same for this thread while it runs exit handlers, without their frames. They lie where
// main()'s did, and so are full of its pointers. 0 if nothing of the program's is left on the
// stack.
std::uintptr_t stack_pointer_before_exit();

// Writes the name of the variable there, or else of its image. Gives where that variable ends.
std::uintptr_t name_variable(std::uintptr_t address, std::span<char> name);

}  // namespace baton::os
#pragma GCC visibility pop
