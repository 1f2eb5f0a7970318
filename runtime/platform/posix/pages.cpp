// Anonymous mappings.
#include <sys/mman.h>

#include <cerrno>

#include "platform/port.h"

namespace baton::os {

void* map_pages(std::size_t size) {
  const int old_errno = errno;
  void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  errno = old_errno;
  return pages == MAP_FAILED ? nullptr : pages;
}

void unmap_pages(void* pages, std::size_t size) { munmap(pages, size); }

}  // namespace baton::os
