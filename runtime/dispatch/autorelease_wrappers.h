// An -autorelease override ends in objc_autorelease(), which must know not to send it again. So the
// method's code is a wrapper that says so, and whoever keeps an IMP of it keeps that wrapper.
#pragma once

#include <objc/runtime.h>

namespace baton {

// Whether the object has an override, which is not what has asked for this autorelease.
bool must_send_autorelease(id object);
id send_autorelease(id object);

// The code inside a wrapper, or else `code`. Locks: classes.
IMP unwrapped(IMP code);

}  // namespace baton
