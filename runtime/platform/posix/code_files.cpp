// How code is mapped with POSIX alone.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <climits>
#include <cstdio>
#include <cstdlib>

#include "platform/posix/services.h"
#include "platform/posix/unobtrusive.h"

namespace baton::os {

int code_protection() { return PROT_READ | PROT_EXEC; }

// Not shm_open(), which Android lacks, and whose files often may not be run.
int open_nameless_file() {
  const Unobtrusive unobtrusive;
  const char* folder = environment_variable("TMPDIR");
  char path[PATH_MAX];
  std::snprintf(path, sizeof path, "%s/objc-XXXXXX", folder && *folder ? folder : "/tmp");
  const int file = mkostemp(path, O_CLOEXEC);
  if (file >= 0) unlink(path);
  return file;
}

}  // namespace baton::os
