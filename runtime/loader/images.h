// The programs and libraries that have brought Objective-C. They are never unloaded, because
// instances, caches and tables point into them.
#pragma once

namespace baton {

// Records the image that holds `address`, and returns its path. Locks: none held.
const char* adopt_image(const void* address);

}  // namespace baton
