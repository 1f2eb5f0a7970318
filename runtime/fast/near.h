// What the near library shows the runtime, which loads it beside the program.
#pragma once

#include "abi/fast_layout.h"

namespace baton::fast {

struct NearFunction {
  const char* name;  // Null after the last.
  layout::Code code;
  layout::Code replaced;  // The runtime's own.
};

struct NearLibrary {
  unsigned version;  // Of the layout; the first field in every version.
  layout::Link* link;
  const NearFunction* functions;
};

}  // namespace baton::fast
