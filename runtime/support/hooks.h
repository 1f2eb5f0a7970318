// Hooks that call the ones they have replaced.
#pragma once

#include <atomic>

namespace baton {

// Stores the old hook first, because another thread may run the new one at once. Null is ignored.
template <typename Hook>
void chain_hook(std::atomic<Hook>& current, Hook fresh, Hook* old) {
  for (Hook seen = current.load();;) {
    if (old) *old = seen;
    if (!fresh || current.compare_exchange_weak(seen, fresh)) return;
  }
}

}  // namespace baton
