// Preloaded, this stands for a security policy under which protections cannot be changed.
#include <errno.h>
#include <sys/mman.h>

int mprotect(void* address, size_t size, int protection) {
  errno = EACCES;
  return -1;
}
