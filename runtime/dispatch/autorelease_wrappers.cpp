#include "dispatch/autorelease_wrappers.h"

#include <array>
#include <utility>

#include "cpu.h"
#include "dispatch/forwarding.h"
#include "dispatch/lookup.h"
#include "dispatch/trampolines.h"
#include "support/containers.h"
#include "support/scope_exit.h"
#include "support/thread_state.h"

namespace baton {
namespace {

[[gnu::always_inline]] inline id run_as_override(id receiver, auto call) {
  id& current = this_thread.pool.in_autorelease_override;
  const ScopeExit restorer(
      [&current, outer = std::exchange(current, receiver)] { current = outer; });
  return call();
}

[[gnu::always_inline]] inline id run_code(id receiver, SEL selector, IMP code) {
  return run_as_override(
      receiver, [=] { return reinterpret_cast<id (*)(id, SEL)>(code)(receiver, selector); });
}

// A function that calls its own wrapper means the code that it has replaced.
[[gnu::noinline]] id run_unless_running(id receiver, SEL selector, IMP code) {
  IMP& running = thread_heap().autorelease_code;
  if (running == code && this_thread.pool.in_autorelease_override == receiver) {
    const LockGuard guard(locks.classes);
    code = code_beneath_reinstalled(dispatch_class(receiver), code);
  }
  const ScopeExit restorer([&running, outer = std::exchange(running, code)] { running = outer; });
  return run_code(receiver, selector, code);
}

[[gnu::noinline]] id run_override(id receiver, SEL selector, IMP code) {
  if (has_reinstalled_override.load(std::memory_order_relaxed)) [[unlikely]]
    return run_unless_running(receiver, selector, code);
  return run_code(receiver, selector, code);
}

// Few programs have more overrides than this, so they need no executable memory. Each is set once.
// Sequentially consistent, so a wrapper that has been handed out finds its code.
constexpr std::size_t compiled_count = 32;
constinit std::atomic<IMP> in_compiled[compiled_count]{};
constinit std::size_t compiled_used = 0;

template <std::size_t Index>
id compiled_wrapper(id receiver, SEL selector) {
  return run_override(receiver, selector, in_compiled[Index].load());
}

constexpr auto compiled_wrappers = []<std::size_t... Index>(std::index_sequence<Index...>) {
  return std::array{compiled_wrapper<Index>...};
}(std::make_index_sequence<compiled_count>());

// A trampoline can call this as it would a block.
struct Wrapper {
  Block header;
  IMP code;
  IMP entry;
  const Block* block;  // If `code` is a block's trampoline.
};

// Under both its code and its entry. Locks: classes.
constinit Lazy<Map<const void*, Wrapper*>> wrappers;

id call_code(const Wrapper* wrapper, id receiver) {
  return run_override(receiver, &known_selector<name_autorelease>, wrapper->code);
}

id call_block(const Wrapper* wrapper, id receiver) {
  const auto invoke = reinterpret_cast<id (*)(const Block*, id)>(wrapper->block->invoke);
  return run_as_override(receiver, [=] { return invoke(wrapper->block, receiver); });
}

IMP make_entry(Wrapper& wrapper) {
  if (compiled_used < compiled_count) {
    in_compiled[compiled_used] = wrapper.code;
    return reinterpret_cast<IMP>(compiled_wrappers[compiled_used++]);
  }
  wrapper.header.invoke = reinterpret_cast<void (*)()>(call_code);
  const void* trampoline = take_trampoline(wrapper.header);
  if (!trampoline) warn("an -autorelease override may be entered twice: %s", why_no_trampoline);
  return trampoline ? reinterpret_cast<IMP>(const_cast<void*>(trampoline)) : wrapper.code;
}

}  // namespace

bool must_send_autorelease(id object) {
  return !isa_of(object)->has(class_flag::pooled) &&
         this_thread.pool.in_autorelease_override != object;
}

// Even code that could get no wrapper must not be sent without end.
id send_autorelease(id object) {
  return run_as_override(object, [=] { return send<id, name_autorelease>(object); });
}

IMP wrapped_override(IMP code) {
  BATON_ASSERT_HELD(locks.classes);
  const auto* address = reinterpret_cast<const std::uint8_t*>(code);
  // The usual override only returns self, so the runtime need not know that it is running.
  if (forwards_at_lookup(code) || (BATON_SNIFF_CALLERS && cpu::Callers::is_leaf(address)))
    return code;
  Wrapper* wrapper = find_or_zero(*wrappers, address);
  if (!wrapper) wrapper = (*wrappers)[address] = create<Wrapper>(Block{}, code, nullptr, nullptr);
  // A block's IMP is the runtime's own code, and so can be the wrapper itself.
  if (const Block* block = block_of_trampoline(address); block && block->isa) {
    if (wrapper->block != block) {
      wrapper->header.invoke = reinterpret_cast<void (*)()>(call_block);
      wrapper->block = block;
    }
    divert_trampoline(address, wrapper->header);
    return code;
  }
  if (!wrapper->entry) {
    wrapper->entry = make_entry(*wrapper);
    // The trampoline may once have been a block's.
    Wrapper* old =
        std::exchange((*wrappers)[reinterpret_cast<const void*>(wrapper->entry)], wrapper);
    if (old != wrapper) destroy(old);
  }
  return wrapper->entry;
}

IMP unwrapped(IMP code) {
  const Wrapper* wrapper = find_or_zero(*wrappers, reinterpret_cast<const void*>(code));
  return wrapper ? wrapper->code : code;
}

}  // namespace baton
