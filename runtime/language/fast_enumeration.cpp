// What for...in calls when its collection has changed.
#include <objc/runtime.h>

#include <atomic>

#include "support/report.h"

using namespace baton;

namespace {
constinit std::atomic<void (*)(id)> mutation_handler{nullptr};
}

void objc_setEnumerationMutationHandler(void (*handler)(id)) { mutation_handler = handler; }

// Weak, so that a Foundation's own wins in a static link too.
[[gnu::weak]] void objc_enumerationMutation(id collection) {
  if (const auto handler = mutation_handler.load()) return handler(collection);
  fatal("the %s at %p was mutated while being enumerated", object_getClassName(collection),
        static_cast<void*>(collection));
}
