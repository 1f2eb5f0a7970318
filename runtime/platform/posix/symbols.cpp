// Names an address from its image's symbol table. dladdr() knows no static function, and
// libunwind 1.6 misplaces the symbols of whatever lld has linked.
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>
#include <unwind.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "platform/posix/loaded_image.h"
#include "platform/posix/services.h"
#include "platform/posix/unobtrusive.h"

// Present only if the process has a C++ library.
extern "C" [[gnu::weak, gnu::visibility("default")]] char* __cxa_demangle(const char* symbol,
                                                                          char* buffer,
                                                                          std::size_t* size,
                                                                          int* status);

namespace baton::os {
namespace {

using File = std::span<const char>;

// Empty if the file cannot be read.
File map_file(const char* path) {
  const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return {};
  const auto size = static_cast<std::size_t>(lseek(descriptor, 0, SEEK_END));
  const void* bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  close(descriptor);
  return bytes == MAP_FAILED ? File() : File(static_cast<const char*>(bytes), size);
}

// Empty unless it lies within the file, which may have been replaced since it was loaded.
template <typename Item>
std::span<const Item> table_at(File file, std::size_t offset, std::size_t size) {
  if (offset > file.size() || size > file.size() - offset || offset % alignof(Item)) return {};
  return {reinterpret_cast<const Item*>(file.data() + offset), size / sizeof(Item)};
}

void copy_text(std::span<char> destination, const char* text, std::size_t limit = SIZE_MAX) {
  std::snprintf(destination.data(), destination.size(), "%.*s",
                static_cast<int>(std::min(limit, destination.size())), text);
}

// Gives its size, or 0.
std::size_t find_symbol(File file, std::uintptr_t address, int type, CodePlace& place) {
  const auto base = reinterpret_cast<std::uintptr_t>(place.image_base);
  const auto header = table_at<ElfW(Ehdr)>(file, 0, sizeof(ElfW(Ehdr)));
  if (header.empty()) return 0;
  const auto sections =
      table_at<ElfW(Shdr)>(file, header[0].e_shoff, header[0].e_shnum * sizeof(ElfW(Shdr)));
  for (const auto& section : sections) {
    const bool has_symbols = section.sh_type == SHT_SYMTAB || section.sh_type == SHT_DYNSYM;
    if (!has_symbols || section.sh_link >= sections.size()) continue;
    const auto& strings = sections[section.sh_link];
    const auto names = table_at<char>(file, strings.sh_offset, strings.sh_size);
    for (const auto& symbol : table_at<ElfW(Sym)>(file, section.sh_offset, section.sh_size)) {
      if (ELF64_ST_TYPE(symbol.st_info) != type || symbol.st_name >= names.size() ||
          address - base - symbol.st_value >= symbol.st_size) {
        continue;
      }
      place.function = reinterpret_cast<const void*>(base + symbol.st_value);
      copy_text(place.symbol, &names[symbol.st_name], names.size() - symbol.st_name);
      return symbol.st_size;
    }
  }
  return 0;
}

void demangle(CodePlace& place) {
  if (!__cxa_demangle || std::strncmp(place.symbol, "_Z", 2) != 0) return;
  char* readable = __cxa_demangle(place.symbol, nullptr, nullptr, nullptr);
  if (readable) copy_text(place.symbol, readable);
  std::free(readable);
}

// Gives the symbol's size, or 0. For a variable, `place.function` is its start.
std::size_t locate(std::uintptr_t address, int type, CodePlace& place) {
  const Unobtrusive unobtrusive;
  const LoadedImage image = find_loaded_image(address);
  if (!image.path) return 0;
  const char* name = *image.path ? image.path : program_name();
  const char* separator = std::strrchr(name, '/');
  copy_text(place.image, separator ? separator + 1 : name);
  place.image_base = reinterpret_cast<const void*>(image.base);
#ifndef __arm__  // Its unwinder cannot tell.
  if (type == STT_FUNC)
    place.function = _Unwind_FindEnclosingFunction(reinterpret_cast<void*>(address));
#endif

  const File file = map_file(*image.path ? image.path : program_file());
  if (file.empty()) return 0;
  const std::size_t size = find_symbol(file, address, type, place);
  munmap(const_cast<char*>(file.data()), file.size());
  demangle(place);
  return size;
}

}  // namespace

CodePlace locate_call(const void* return_address) {
  CodePlace place;
  // A call that never returns may be the last instruction of its function.
  locate(reinterpret_cast<std::uintptr_t>(return_address) - 1, STT_FUNC, place);
  return place;
}

std::uintptr_t name_variable(std::uintptr_t address, std::span<char> name) {
  CodePlace place;
  const std::size_t size = locate(address, STT_OBJECT, place);
  copy_text(name, size ? place.symbol : place.image);
  return size ? reinterpret_cast<std::uintptr_t>(place.function) + size : address + sizeof address;
}

}  // namespace baton::os
