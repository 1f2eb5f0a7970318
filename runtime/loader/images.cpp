#include "loader/images.h"

#include <cstring>

#include "classes/class_state.h"
#include "support/locks.h"

namespace baton {
namespace {
constinit Lazy<Vector<const char*>> paths;  // Locks: classes.
}

const char* adopt_image(const void* address) {
  char* path = os::pin_image(address);
  if (!path) return "(unknown image)";
  const LockGuard guard(locks.classes);
  for (const char* known : *paths) {
    if (std::strcmp(known, path) != 0) continue;
    std::free(path);
    return known;
  }
  return paths->emplace_back(path);
}

}  // namespace baton

using namespace baton;

const char* class_getImageName(Class cls) {
  const LockGuard guard(locks.classes);
  return cls && cls->state ? cls->state->plain_class->state->image : nullptr;
}

const char** objc_copyImageNames(unsigned int* outCount) {
  const LockGuard guard(locks.classes);
  CallerList<const char*> all;
  for (const char* path : *paths) all.push_back(path);
  return all.hand_over(outCount);
}

const char** objc_copyClassNamesForImage(const char* image, unsigned int* outCount) {
  const LockGuard guard(locks.classes);
  CallerList<const char*> names;
  for_each_class([&](Class cls) {
    const char* path = cls->state->image;
    if (image && path && std::strcmp(path, image) == 0) names.push_back(cls->name);
  });
  return names.hand_over(outCount);
}
