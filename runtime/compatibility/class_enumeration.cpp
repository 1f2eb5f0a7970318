// objc_enumerateClasses()
#include <cstring>

#include "abi/block.h"
#include "classes/class_state.h"
#include "platform/os.h"
#include "support/report.h"
#include "support/scope_exit.h"

using namespace baton;

void objc_enumerateClasses(const void* image, const char* namePrefix, Protocol* conformingTo,
                           Class subclassing, void* block) {
  if (!block) return;
  const bool wants_dynamic = image == OBJC_DYNAMIC_CLASSES;
  // The header keeps this from being a tail call.
  char* path =
      wants_dynamic ? nullptr : os::find_image_path(image ? image : __builtin_return_address(0));
  if (!path && !wants_dynamic) return warn("%s: %p is not a loaded image", __func__, image);
  unsigned count = 0;
  // A copy, because the block may add classes.
  Class* all = objc_copyClassList(&count);
  const ScopeExit cleanup([&] {
    std::free(all);
    std::free(path);
  });
  const auto is_unwanted = [&](Class cls) {
    const char* home = cls->state->image;
    return (wants_dynamic ? cls->state->origin != Origin::constructed
                          : !home || !is_same_text(home, path)) ||
           (namePrefix && !std::string_view(cls->name).starts_with(namePrefix)) ||
           (subclassing && !descends_from(superclass_of(cls), subclassing)) ||
           (conformingTo && !class_conformsToProtocol(cls, conformingTo));
  };
  const auto visit =
      reinterpret_cast<void (*)(void*, Class, BOOL*)>(static_cast<Block*>(block)->invoke);
  BOOL stop = NO;
  for (Class cls : std::span(all, std::remove_if(all, all + count, is_unwanted))) {
    visit(block, cls, &stop);
    if (stop) break;
  }
}
