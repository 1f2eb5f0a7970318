#include "support/memory.h"

#include <algorithm>
#include <cstring>
#include <memory>

#include "support/report.h"
#include "support/scope_exit.h"
#include "support/thread_state.h"

namespace baton {
namespace {

struct OutOfMemory {};

void* require(void* memory, std::size_t count, std::size_t size) {
  if (!memory && this_thread.survives_lack_of_memory) throw OutOfMemory();
  if (!memory) fatal("out of memory: cannot allocate %zu x %zu bytes", count, size);
  return memory;
}

}  // namespace

void* allocate(std::size_t count, std::size_t size) {
  return require(std::calloc(std::max<std::size_t>(count, 1), size), count, size);
}

void* reallocate(void* memory, std::size_t count, std::size_t size) {
  std::size_t bytes = 0;
  const bool overflows = __builtin_mul_overflow(count, size, &bytes);
  return require(overflows ? nullptr : std::realloc(memory, bytes), count, size);
}

bool with_spare_memory(void (*work)(void*), void* argument) {
  this_thread.survives_lack_of_memory = true;
  const ScopeExit restorer([] { this_thread.survives_lack_of_memory = false; });
  try {
    work(argument);
  } catch (const OutOfMemory&) {
    return false;
  }
  return true;
}

char* copy_string(const char* text) {
  if (!text) return nullptr;
  const std::size_t size = std::strlen(text) + 1;
  return static_cast<char*>(std::memcpy(allocate(size, 1), text, size));
}

void* Arena::allocate(std::size_t size, std::size_t alignment) {
  if (!std::align(alignment, size, next_, room_)) {
    // Small at first, because each stripe of the address map has an arena.
    chunk_size_ = std::clamp<std::size_t>(2 * chunk_size_, 512, 16384);
    room_ = std::max(chunk_size_, size + alignment);
    auto* chunk = static_cast<Chunk*>(baton::allocate(1, sizeof(Chunk) + room_));
    chunk->previous = std::exchange(chunk_, chunk);
    next_ = chunk + 1;
    std::align(alignment, size, next_, room_);
  }
  room_ -= size;
  return std::exchange(next_, static_cast<char*>(next_) + size);
}

const char* Arena::copy_string(const char* text) {
  const std::size_t size = std::strlen(text) + 1;
  return static_cast<char*>(std::memcpy(allocate(size, 1), text, size));
}

}  // namespace baton
