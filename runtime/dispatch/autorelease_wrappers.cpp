#include "dispatch/autorelease_wrappers.h"

#include <array>
#include <utility>

#include "classes/objects.h"
#include "dispatch/class_caches.h"
#include "support/scope_exit.h"
#include "support/thread_state.h"

namespace baton {
namespace {

using Override = id (*)(id, SEL);

[[gnu::noinline]] id run_override(id receiver, SEL selector, IMP code) {
  id& current = this_thread.pool.in_autorelease_override;
  const ScopeExit restorer(
      [&current, outer = std::exchange(current, receiver)] { current = outer; });
  return reinterpret_cast<Override>(code)(receiver, selector);
}

// Each is set once. Sequentially consistent, so a wrapper that has been handed out finds its code.
constexpr std::size_t lasting_count = 32;
constinit std::atomic<IMP> wrapped[lasting_count]{};

template <std::size_t Index>
id lasting_wrapper(id receiver, SEL selector) {
  return run_override(receiver, selector, wrapped[Index].load());
}

constexpr auto lasting_wrappers = []<std::size_t... Index>(std::index_sequence<Index...>) {
  return std::array<Override, lasting_count>{lasting_wrapper<Index>...};
}(std::make_index_sequence<lasting_count>());

}  // namespace

bool must_send_autorelease(id object) {
  return !isa_of(object)->has(class_flag::pooled) &&
         this_thread.pool.in_autorelease_override != object;
}

IMP lasting_wrapper_for(IMP code) {
  for (std::size_t i = 0; i < lasting_count; ++i) {
    IMP known = wrapped[i].load();
    if ((!known && wrapped[i].compare_exchange_strong(known, code)) || known == code)
      return reinterpret_cast<IMP>(lasting_wrappers[i]);
  }
  return code;
}

}  // namespace baton

id baton_enter_autorelease_override(id receiver, SEL selector) {
  using namespace baton;
  return run_override(receiver, selector, autorelease_code(dispatch_class(receiver)));
}
