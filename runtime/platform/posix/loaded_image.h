// The ELF images in the process. Nothing here waits for a dlopen() in progress.
#pragma once

#include <link.h>

#include <cstdint>
#include <span>

namespace baton::os {

struct LoadedImage {
  const char* path = nullptr;  // Null if there is no such image; empty for the program itself.
  std::uintptr_t base = 0;     // What the loader added to the addresses in the file.
};

LoadedImage find_loaded_image(std::uintptr_t address);

bool holds(const dl_phdr_info& image, std::uintptr_t address);
// Zeros if there is no such image.
dl_phdr_info describe_image(const void* address);

// For identify_image(), from two facts about the image's layout.
inline std::uint64_t mix_image_number(std::uint64_t first, std::uint64_t second) {
  constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  return (first * golden_ratio + second) * golden_ratio;
}
// The same by a search of the loader's list.
std::uint64_t identify_listed_image(const void* address);

// Makes a LoadedImage's path into one that the caller frees, and that names the program too.
char* copy_image_path(const char* path);

// Visits each image, from the program on, until a visit gives true.
template <typename Visit>
void search_images(Visit visit) {
  dl_iterate_phdr([](dl_phdr_info* image, std::size_t,
                     void* context) { return int{(*static_cast<Visit*>(context))(*image)}; },
                  &visit);
}

template <typename Visit>
void for_each_segment(ElfW(Word) type, Visit visit) {
  search_images([&](const dl_phdr_info& image) {
    for (const auto& segment : std::span(image.dlpi_phdr, image.dlpi_phnum)) {
      if (segment.p_type == type) visit(image, segment);
    }
    return false;
  });
}

}  // namespace baton::os
