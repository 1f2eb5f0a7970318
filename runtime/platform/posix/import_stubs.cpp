// POSIX does not tell whether an image defines a symbol or only imports it.
#include "platform/posix/services.h"

namespace baton::os {

bool is_import_stub(const void*) { return false; }

}  // namespace baton::os
