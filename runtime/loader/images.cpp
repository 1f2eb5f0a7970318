#include "loader/images.h"

#include <cstring>
#include <memory>

#include "classes/class_state.h"
#include "support/hooks.h"
#include "support/locks.h"

namespace baton {
namespace {

constinit Lazy<Vector<const char*>> paths;  // Locks: classes.

BOOL find_own_image_name(Class cls, const char** outName) {
  *outName = cls && cls->state ? cls->state->plain_class->state->image : nullptr;
  return *outName != nullptr;
}
constinit std::atomic<objc_hook_getImageName> image_name_hook = find_own_image_name;

// The runtime's own string for the image, or null.
const char* known_path(const char* name) {
  Vector<const char*> known;
  {
    const LockGuard guard(locks.classes);
    known = *paths;
  }
  for (const char* path : known) {
    if (is_same_text(path, name)) return path;
  }
  using Path = std::unique_ptr<char, decltype([](char* path) { std::free(path); })>;
  const Path wanted(os::resolve_image_path(name));
  for (const char* path : known) {
    const Path resolved(os::resolve_image_path(path));
    if (wanted && resolved && is_same_text(wanted.get(), resolved.get())) return path;
  }
  return nullptr;
}

}  // namespace

const char* adopt_image(const void* address) {
  BATON_ASSERT_NO_LOCK_HELD();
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
  const char* name = nullptr;
  return cls && image_name_hook.load()(cls, &name) ? name : nullptr;
}

void objc_setHook_getImageName(objc_hook_getImageName hook, objc_hook_getImageName* outOldHook) {
  chain_hook(image_name_hook, hook, outOldHook);
}

const char** objc_copyImageNames(unsigned int* outCount) {
  const LockGuard guard(locks.classes);
  CallerList<const char*> all;
  for (const char* path : *paths) all.push_back(path);
  return all.hand_over(outCount);
}

const char** objc_copyClassNamesForImage(const char* image, unsigned int* outCount) {
  const char* path = image ? known_path(image) : nullptr;
  const LockGuard guard(locks.classes);
  CallerList<const char*> names;
  for_each_class([&](Class cls) {
    if (path && cls->state->image == path) names.push_back(cls->name);
  });
  return names.hand_over(outCount);
}
