// What Linux and its C libraries tell of the running program.
#include <sys/auxv.h>

#include <cerrno>
#include <cstdlib>

#include "platform/posix/services.h"

namespace baton::os {

const void* program_headers() { return reinterpret_cast<const void*>(getauxval(AT_PHDR)); }

const char* program_name() { return program_invocation_name; }

const char* program_file() { return "/proc/self/exe"; }

const char* environment_variable(const char* name) { return secure_getenv(name); }

}  // namespace baton::os
