// Where a class's instances keep references.
#pragma once

#include "abi/class.h"
#include "support/containers.h"

namespace baton {

struct ReferenceField {
  const char* name;
  std::size_t offset;
  std::size_t size;
  // Each word is a counted reference. Otherwise any may be one, or point at a buffer.
  bool is_exact;
  // Unless 0, the field points at counted references, as many as the `unsigned` at this offset
  // says.
  std::size_t count_offset;
};

// Inherited ones too. Locks: classes.
Vector<ReferenceField> reference_fields(Class cls);

}  // namespace baton
