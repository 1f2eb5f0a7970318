#include "lifetime/worker_pools.h"

#include <objc/objc-arc.h>

#include <atomic>

#include "platform/os.h"
#include "support/atomic_word.h"
#include "support/locks.h"

namespace baton {
using BeginHook = void* (*)();
using EndHook = void (*)(void*);
}  // namespace baton

// On ELF a libdispatch that comes later in the search order, or is opened later, uses these in the
// place of its own. Weak, for a static link with libdispatch.
extern "C" {
[[gnu::weak, gnu::visibility("default")]] baton::BeginHook _dispatch_begin_NSAutoReleasePool =
    objc_autoreleasePoolPush;
[[gnu::weak, gnu::visibility("default")]] baton::EndHook _dispatch_end_NSAutoReleasePool =
    objc_autoreleasePoolPop;
}

namespace baton {
namespace {

// So that a program may also clear the hooks. Relaxed, as it guards nothing.
constinit std::atomic<const void*> last_offered{nullptr};

void offer(BeginHook& begin, EndHook& end) {
  if (last_offered.exchange(&begin, std::memory_order_relaxed) == &begin) return;
  if (atomic_word::load_relaxed(begin) || atomic_word::load_relaxed(end)) return;
  // Workers may be running. One that began without a pool ends with a null token, which is
  // harmless.
  if (atomic_word::compare_and_swap(end, nullptr, objc_autoreleasePoolPop)) {
    atomic_word::compare_and_swap(begin, nullptr, objc_autoreleasePoolPush);
  }
}

}  // namespace

void offer_worker_pools(const void* address) {
  BATON_ASSERT_NO_LOCK_HELD();
  if (!address) return offer(_dispatch_begin_NSAutoReleasePool, _dispatch_end_NSAutoReleasePool);
  void* begin = os::find_dispatch_variable("_dispatch_begin_NSAutoReleasePool", address);
  if (!begin || begin == &_dispatch_begin_NSAutoReleasePool) return;
  void* end = os::find_dispatch_variable("_dispatch_end_NSAutoReleasePool", address);
  if (end) offer(*static_cast<BeginHook*>(begin), *static_cast<EndHook*>(end));
}

}  // namespace baton
