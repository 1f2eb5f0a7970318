// An -autorelease override runs inside a wrapper that tells the runtime so. Otherwise the
// objc_autorelease() that it ends in would send it again.
#pragma once

#include <objc/runtime.h>

namespace baton {

// Whether the object has an override, which is not what has asked for this autorelease.
bool must_send_autorelease(id object);

// The wrapper in the caches runs whatever the method is now. This one always runs `code`, for a
// caller that may keep it across a swizzle. Once there are none left, it is `code` itself.
IMP lasting_wrapper_for(IMP code);

}  // namespace baton
