// Objects without a count word: classes, protocols, string literals, and blocks that the runtime
// has not copied. Mostly nothing is done to retain or release one. Locks: none held.
#pragma once

#include "classes/literals.h"
#include "classes/objects.h"
#include "support/seams.h"

namespace baton {

// For an instance of a class that has literals.
bool is_literal_slow(id object);

// For an object in memory.
inline bool is_uncounted(id object) {
  using namespace class_flag;
  // A block may be used before the runtime has started, and set up its class.
  if (!isa_of(object)->state) [[unlikely]]
    start_runtime();
  const std::uintptr_t flags = isa_of(object)->flags.load(std::memory_order_relaxed);
  if (!(flags & has_literals)) return flags & immortal;
  return (!(flags & placed) && lies_among_literals(object)) || is_literal_slow(object);
}

// Whether the object also cannot be disposed of: class_createInstance() may be given any class.
inline bool is_permanent(id object) {
  return is_uncounted(object) && (isa_of(object)->has(class_flag::has_literals) ||
                                  !isa_of(object)->has(class_flag::instantiated));
}

// `caller` is the code that gets the result, or null if that is the runtime's own.
id retain_uncounted(id object, const std::uint8_t* caller);
void release_uncounted(id object);
// Whether a release may do something, so that an autorelease is not to be skipped.
bool heeds_release(id uncounted_object);

}  // namespace baton
