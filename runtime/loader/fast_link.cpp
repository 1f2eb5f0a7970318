// Opens the link of an image that has fast paths of its own, and asserts what those rely on.
#include "loader/fast_link.h"

#include <algorithm>

#include "dispatch/guards.h"
#include "lifetime/pool.h"
#include "lifetime/traits.h"
#include "lifetime/weak_table.h"
#include "types/selectors.h"

namespace baton {
namespace {

#define BATON_ASSERT_SAME(Own, own, Shared, shared)                       \
  static_assert(offsetof(Own, own) == offsetof(layout::Shared, shared) && \
                sizeof(std::declval<Own>().own) == sizeof(layout::Shared::shared))

BATON_ASSERT_SAME(objc_method, imp, Method, code);
BATON_ASSERT_SAME(objc_method, selector, Method, selector);
BATON_ASSERT_SAME(CacheEntry, key, CacheEntry, key);
BATON_ASSERT_SAME(CacheEntry, value, CacheEntry, code);
BATON_ASSERT_SAME(ClassState, plan, ClassState, plan);
BATON_ASSERT_SAME(objc_class, sends.entries, Class, cache.entries);
BATON_ASSERT_SAME(objc_class, sends.mask, Class, cache.mask);
BATON_ASSERT_SAME(objc_class, flags, Class, flags);
BATON_ASSERT_SAME(objc_class, dealloc, Class, dealloc);
BATON_ASSERT_SAME(objc_class, state, Class, state);
BATON_ASSERT_SAME(ThreadState, tag, Thread, tag);
BATON_ASSERT_SAME(ThreadState, heap, Thread, cells);
BATON_ASSERT_SAME(ThreadState, pool, Thread, pool);
BATON_ASSERT_SAME(WeakRecord, marker, WeakRecord, marker);
BATON_ASSERT_SAME(WeakRecord, references, WeakRecord, references);
BATON_ASSERT_SAME(WeakRecord, object, WeakRecord, object);
static_assert(offsetof(ThreadHeap, cells) == 0 && offsetof(objc_selector, key) == 0);
static_assert(sizeof(CacheEntry) == sizeof(layout::CacheEntry) &&
              BATON_WRAP_KEY == layout::wrap_key);
static_assert(sizeof(InstancePlan) == sizeof(layout::Plan));
static_assert(OBJC_SMALL_OBJECT_MASK == layout::small_object_bits);

template <typename Shared, typename Own>
void share(Shared& field, Own value) {
  field = reinterpret_cast<Shared>(value);
}

// Each that the plugin's code does without calling it, in the usual case.
bool is_any_routine_interposed() {
  static constexpr const char* names[] = {"objc_alloc",
                                          "objc_alloc_init",
                                          "objc_autorelease",
                                          "objc_autoreleasePoolPop",
                                          "objc_autoreleasePoolPush",
                                          "objc_autoreleaseReturnValue",
                                          "objc_getProperty",
                                          "objc_loadWeakRetained",
                                          "objc_msgSend",
                                          "objc_msgSend_stret",
                                          "objc_msg_lookup_super",
                                          "objc_release",
                                          "objc_retain",
                                          "objc_retainAutoreleaseReturnValue",
                                          "objc_retainAutoreleasedReturnValue",
                                          "objc_setProperty_atomic",
                                          "objc_setProperty_nonatomic",
                                          "objc_storeStrong"};
  return std::ranges::any_of(names, os::is_interposed);
}

}  // namespace

void open_link(layout::Link& link) {
  link.thread_offset =
      reinterpret_cast<char*>(&this_thread) - static_cast<char*>(__builtin_thread_pointer());
  // The other image's code has sequences even if this library was built without them.
  link.sequence_offset =
      cpu::Sequences::exist
          ? sequence_offset
          : cpu::Sequences::offset_for(link.thread_offset +
                                       std::ptrdiff_t{offsetof(ThreadState, unused_word)});
  link.weak_marker = &weak_record_marker;
  share(link.small_object_classes, &baton_small_object_classes);
  share(link.dealloc, &known_selector<name_dealloc>);
  share(link.init, &known_selector<name_init>);
  share(link.unmarked_entries, &unmarked_entries);
  share(link.barrier_is_lost, &barrier_is_lost);
  share(link.finish_release, finish_release);
  share(link.finish_disposal, finish_disposal);
  // Release, paired with the acquire in fast::gate().
  atomic_word::store_release(link.gate, layout::small_object_bits);
}

// The fast paths read their callers' code, and tell nothing to whatever watches.
bool allows_fast_paths() {
  return BATON_SNIFF_CALLERS && os::thread_locals_have_fixed_offsets && !options.no_fast_paths &&
         !options.watch_lifetimes && !options.checkers.memory && !options.checkers.races &&
         !options.checkers.instrumented;
}

}  // namespace baton

void objc_openFastPaths_np(unsigned version, baton::layout::Link* link,
                           const baton::layout::GuardedMethod* methods, std::size_t method_count) {
  using namespace baton;
  start_runtime();
  if (version != layout::version || !link || !allows_fast_paths()) return;
  if (link->gate != layout::small_object_bits) {
    if (is_any_routine_interposed()) return;
    // The kernel may read the last sequence that a thread ran at any later time.
    std::free(os::pin_image(link));
    open_link(*link);
  }
  if (method_count == 0) return;
  const LockGuard guard(locks.classes);
  add_guards({methods, method_count});
}
