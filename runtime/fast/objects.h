// What every fast path starts from.
//
// The headers of this folder are the one source of the usual cases, for the library, for the near
// library and for the plugin's routines. A function named try_* gives false or null if the usual
// case does not hold, and has then changed nothing. The namespace `host` is all that differs.
#pragma once

#ifdef BATON_OUTSIDE_LIBRARY
#include "fast/outside.h"
#else
#include "fast/inside.h"
#endif

namespace baton::fast {

using layout::Class;
using layout::Object;
using layout::Selector;
using layout::Word;
namespace flag = layout::flag;

BATON_FAST bool is_open() { return host::gate() == layout::small_object_bits; }

// For what is not nil: whether it lies in memory, and the link is open.
BATON_FAST bool may_read(const void* object) {
  return !(reinterpret_cast<Word>(object) & host::gate());
}
BATON_FAST bool is_readable(const void* object) { return object && may_read(object); }
BATON_FAST bool is_small(const void* object) {
  return reinterpret_cast<Word>(object) & layout::small_object_bits;
}

// Relaxed: object_setClass() may race, and either class will do.
BATON_FAST Class* isa_of(const Object* object) {
  return load_relaxed(*reinterpret_cast<Class* const*>(object));
}
BATON_FAST bool has_all(const Object* object, Word flags) {
  return (load_relaxed(isa_of(object)->flags) & flags) == flags;
}

BATON_FAST Word key_of(const Selector* selector) {
  return *reinterpret_cast<const Word*>(selector);
}

}  // namespace baton::fast
