// Finding the ELF image that holds an address, without waiting for a dlopen() in progress.
#pragma once

#include <cstdint>

namespace baton::os {

struct LoadedImage {
  const char* path = nullptr;  // Null if there is no such image; empty for the program itself.
  std::uintptr_t base = 0;     // What the loader added to the addresses in the file.
};

LoadedImage find_loaded_image(std::uintptr_t address);

}  // namespace baton::os
