// Loads a library next to the program. dlopen() takes no address, and the kernel gives it the
// highest free one, so the space far above the program is reserved meanwhile. As it is a library
// like any other, debuggers, profilers and unwinders know it.
#include <dlfcn.h>
#include <elf.h>
#include <limits.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>

#include "platform/near_library.h"
#include "platform/port.h"
#include "platform/posix/loaded_image.h"
#include "platform/posix/unobtrusive.h"

extern "C" [[gnu::weak, gnu::visibility("default")]] char __libc_single_threaded;

namespace baton::os {
namespace {

std::uintptr_t program_address() { return getauxval(AT_PHDR); }

// No processor is known to tell shorter distances apart.
bool is_near_program(const void* address) {
  constexpr std::uintptr_t reach = std::uintptr_t{1} << 31;
  return reinterpret_cast<std::uintptr_t>(address) - program_address() + reach < 2 * reach;
}

// The space above the loader is no such gap: the kernel turns to it only when none below will do.
bool is_in_far_gap(const void* address) {
  return !is_near_program(address) &&
         reinterpret_cast<std::uintptr_t>(address) < getauxval(AT_BASE);
}

// Address space that holds no memory, until this is destroyed.
class Reservations {
 public:
  Reservations() = default;
  Reservations(const Reservations&) = delete;
  Reservations& operator=(const Reservations&) = delete;
  ~Reservations() {
    while (count_ > 0) give_back_last();
  }

  // Null if refused. Without an address, the kernel chooses as it would for a library.
  char* take(std::size_t size, char* address = nullptr) {
    if (count_ == ranges_.size()) return nullptr;
    const int flags =
        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (address ? MAP_FIXED_NOREPLACE : 0);
    void* start = mmap(address, size, PROT_NONE, flags, -1, 0);
    if (start == MAP_FAILED) return nullptr;
    ranges_[count_++] = {static_cast<char*>(start), size};
    return static_cast<char*>(start);
  }

  void give_back_last() {
    const std::span<char> range = ranges_[--count_];
    munmap(range.data(), range.size());
  }

 private:
  std::array<std::span<char>, 64> ranges_;
  std::size_t count_ = 0;
};

// Afterwards, the highest gap that can hold a library is near the program.
bool reserve_far_gaps(Reservations& reservations) {
  constexpr std::size_t largest_small_gap = std::size_t{4} << 20;
  constexpr std::size_t smallest_library = std::size_t{16} << 10;
  const auto page = static_cast<std::uintptr_t>(getpagesize());
  // The great gap lies between the heap and the libraries.
  char* top = reservations.take(16 * largest_small_gap);
  auto* bottom =
      reinterpret_cast<char*>((reinterpret_cast<std::uintptr_t>(sbrk(0)) + page - 1) & -page);
  if (!top || top <= bottom || !reservations.take(static_cast<std::size_t>(top - bottom), bottom))
    return false;
  for (std::size_t size = largest_small_gap; size >= smallest_library; size /= 4) {
    char* start = nullptr;
    while ((start = reservations.take(size)) && is_in_far_gap(start)) {
    }
    // A program at a fixed address may have only a small gap below it.
    if (size == smallest_library && !(start && is_near_program(start))) return false;
    if (start) reservations.give_back_last();
  }
  return true;
}

}  // namespace

void* load_near_program(const char* relative_path, const char* symbol) {
  const Unobtrusive unobtrusive;
  // Another thread could lose its own room to the reservations.
  if (is_near_program(reinterpret_cast<const void*>(&program_address)) ||
      !&__libc_single_threaded || !__libc_single_threaded)
    return nullptr;
  char own[PATH_MAX];
  char path[PATH_MAX];
  if (!realpath(find_loaded_image(reinterpret_cast<std::uintptr_t>(&program_address)).path, own))
    return nullptr;
  *std::strrchr(own, '/') = '\0';
  if (std::snprintf(path, sizeof path, "%s/%s", own, relative_path) >= PATH_MAX ||
      access(path, R_OK) != 0)
    return nullptr;
  // The heap cannot grow meanwhile, so it gets the room that dlopen() needs first.
  void* volatile room = std::malloc(std::size_t{32} << 10);
  std::free(room);

  Reservations reservations;
  void* library = reserve_far_gaps(reservations) ? dlopen(path, RTLD_NOW | RTLD_DEEPBIND) : nullptr;
  void* found = library ? dlsym(library, symbol) : nullptr;
  if (found && is_near_program(found)) return found;
  if (library) dlclose(library);
  // Or the program would find an error that is not its own.
  dlerror();
  return nullptr;
}

}  // namespace baton::os
