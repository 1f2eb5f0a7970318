// Autoreleasing and the hand-off beyond their usual cases, which fast/returns.h has and explains.
#pragma once

#include "classes/objects.h"
#include "cpu.h"
#include "fast/returns.h"
#include "lifetime/counting.h"
#include "support/watch.h"

// This must be expanded in the exported function itself.
#define BATON_RESULT_RECEIVER()                                                                   \
  (BATON_SNIFF_CALLERS ? cpu::result_receiver(BATON_RETURN_ADDRESS(), __builtin_frame_address(0)) \
                       : BATON_RETURN_ADDRESS())

namespace baton {

// The twin of objc_retainAutoreleasedReturnValue() in the near library, if that is in use.
inline constinit id (*near_claim)(id) = nullptr;

// For what is not nil. Returns `object`, so that it can be a tail call.
id autorelease_slow(id object, Code caller, AutoreleaseKind kind);

[[gnu::always_inline]] inline id autorelease(id object, Code caller,
                                             AutoreleaseKind kind = AutoreleaseKind::returned) {
  if (kind == AutoreleaseKind::returned ? fast::try_autorelease_return(object, caller)
                                        : fast::try_autorelease(object, caller)) [[likely]]
    return object;
  return autorelease_slow(object, caller, kind);
}

}  // namespace baton
