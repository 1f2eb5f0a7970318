// Loads a library next to the program. dlopen() takes no address, but it heeds one that the library
// asks for. So it is given a copy that does, and the real file then takes the copy's place. The
// result is a library like any other, which debuggers, profilers and unwinders know.
#include "platform/near_library.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>

#include "platform/linux/prelinking.h"
#include "platform/linux/process_files.h"
#include "platform/port.h"
#include "platform/posix/loaded_image.h"
#include "platform/posix/unobtrusive.h"

extern "C" [[gnu::weak, gnu::visibility("default")]] char __libc_single_threaded;

namespace baton::os {
namespace {

constexpr std::uintptr_t page_size = 4096;

std::uintptr_t program_address() { return getauxval(AT_PHDR); }

// No processor is known to tell shorter distances apart.
bool is_near_program(std::uintptr_t address) {
  constexpr std::uintptr_t reach = std::uintptr_t{1} << 31;
  return address - program_address() + reach < 2 * reach;
}

class File {
 public:
  explicit File(int descriptor) : descriptor_(descriptor) {}
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() {
    if (descriptor_ >= 0) close(descriptor_);
  }

  int descriptor() const { return descriptor_; }

 private:
  int descriptor_;
};

// Changes do not reach the file. Empty if it cannot be read.
class Contents : public std::span<char> {
 public:
  explicit Contents(const File& file) {
    const auto length = static_cast<std::size_t>(lseek(file.descriptor(), 0, SEEK_END));
    void* start = mmap(nullptr, length, PROT_READ | PROT_WRITE, MAP_PRIVATE, file.descriptor(), 0);
    if (start != MAP_FAILED) span::operator=({static_cast<char*>(start), length});
  }
  Contents(const Contents&) = delete;
  Contents& operator=(const Contents&) = delete;
  ~Contents() {
    if (!empty()) munmap(data(), size());
  }
};

// Just below the program, since its heap grows above it. 0 if there is no room.
std::uintptr_t choose_base(Segments segments) {
  std::uintptr_t size = 0, alignment = page_size, program = program_address();
  for (const ElfW(Phdr) & segment : segments) {
    if (segment.p_type != PT_LOAD) continue;
    size = std::max(size, segment.p_vaddr + segment.p_memsz);
    alignment = std::max(alignment, segment.p_align);
  }
  search_images([&](const dl_phdr_info& image) {
    for (const ElfW(Phdr) & segment : std::span(image.dlpi_phdr, image.dlpi_phnum)) {
      if (segment.p_type == PT_LOAD) program = std::min(program, image.dlpi_addr + segment.p_vaddr);
    }
    return true;
  });
  return program > size + 2 * alignment ? (program - size - alignment) & -alignment : 0;
}

// Null if it fails. The name is one that a debugger can open too, and that the program will not
// use: the loader would take it to mean this library for good.
link_map* open_from_memory(const File& memory, std::span<const char> bytes) {
  char process[32] = "", name[64];
  rlimit limit{};  // Beyond it, a write would end the process.
  if (readlink("/proc/self", process, sizeof process - 1) <= 0 ||
      getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur < bytes.size() ||
      write(memory.descriptor(), bytes.data(), bytes.size()) != std::ssize(bytes))
    return nullptr;
  std::snprintf(name, sizeof name, "/proc/%s/./fd/./%d", process, memory.descriptor());
  return static_cast<link_map*>(dlopen(name, RTLD_NOW | RTLD_DEEPBIND));
}

bool status_has(const char* line) {
  char status[4096];
  read_process_file("/proc/self/status", status);
  return std::strstr(status, line) != nullptr;
}

// A filter may kill the process for memfd_create(), as systemd advises for hardened services.
File make_memory_file() {
  if (status_has("\nSeccomp:\t0\n")) return File(memfd_create("objc-near", MFD_CLOEXEC));
  constexpr int flags = O_TMPFILE | O_EXCL | O_RDWR | O_CLOEXEC;
  const int shared = open("/dev/shm", flags, S_IRUSR);
  return File(shared >= 0 ? shared : open("/tmp", flags, S_IRUSR));
}

// What the loader has written to stays the copy's.
bool map_constant_segments(const File& file, Segments prelinked, Segments real) {
  for (std::size_t i = 0; i < real.size(); ++i) {
    if (real[i].p_type != PT_LOAD || (real[i].p_flags & PF_W)) continue;
    const std::uintptr_t slack = real[i].p_vaddr % page_size;
    if (mmap(reinterpret_cast<void*>(prelinked[i].p_vaddr - slack), real[i].p_filesz + slack,
             PROT_READ | (real[i].p_flags & PF_X ? PROT_EXEC : 0), MAP_PRIVATE | MAP_FIXED,
             file.descriptor(), static_cast<off_t>(real[i].p_offset - slack)) == MAP_FAILED)
      return false;
  }
  return true;
}

// For a prelinked library, whose offset is zero. A later C library might protect its records.
bool can_change(link_map& library, const File& memory) {
  constexpr off_t zeros_in_header = EI_PAD;
  return pread(memory.descriptor(), &library.l_addr, 1, zeros_in_header) == 1;
}

// A debugger reads the list of libraries again only when one comes or goes.
void alert_debugger(std::span<const char> library) {
  if (status_has("\nTracerPid:\t0\n")) return;
  if (link_map* passing = open_from_memory(make_memory_file(), library)) dlclose(passing);
}

link_map* open_near_program(const char* path) {
  const File file(open(path, O_RDONLY | O_CLOEXEC));
  const Contents real(file), copy(file);
  const std::uintptr_t base = choose_base(segments_of(real));
  if (!base || !prelink(copy, base)) return nullptr;
  const File memory = make_memory_file();
  link_map* library = open_from_memory(memory, copy);
  if (!library) return nullptr;
  const bool is_in_place = library->l_addr == 0 && can_change(*library, memory);
  char* name = is_in_place ? strdup(path) : nullptr;
  if (!name || !map_constant_segments(file, segments_of(copy), segments_of(real))) {
    std::free(name);
    dlclose(library);
    return nullptr;
  }
  library->l_addr = base;
  library->l_name = name;
  alert_debugger(copy);
  return library;
}

}  // namespace

void* load_near_program(const char* relative_path, const char* symbol) {
  const Unobtrusive unobtrusive;
  const auto own_code = reinterpret_cast<std::uintptr_t>(&program_address);
  // Another thread could be reading the list of libraries.
  if (is_near_program(own_code) || !&__libc_single_threaded || !__libc_single_threaded)
    return nullptr;
  char own[PATH_MAX];
  char path[PATH_MAX];
  if (!realpath(find_loaded_image(own_code).path, own)) return nullptr;
  *std::strrchr(own, '/') = '\0';
  if (std::snprintf(path, sizeof path, "%s/%s", own, relative_path) >= PATH_MAX) return nullptr;
  link_map* library = open_near_program(path);
  void* found = library ? dlsym(library, symbol) : nullptr;
  // Or the program would find an error that is not its own.
  dlerror();
  return found;
}

}  // namespace baton::os
