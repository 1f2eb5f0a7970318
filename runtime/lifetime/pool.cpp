#include "lifetime/pool.h"

#include <objc/objc-arc.h>

#include <algorithm>
#include <cstdlib>

#include "classes/class_table.h"
#include "dispatch/lookup.h"
#include "fast/pools.h"
#include "fast/returns.h"
#include "lifetime/counting.h"
#include "lifetime/withdrawal.h"
#include "platform/os.h"
#include "support/locks.h"
#include "support/memory.h"
#include "support/report.h"
#include "support/watch.h"

namespace baton {
namespace {

// The frame that every other lies within. It has no token, and holds what is autoreleased outside
// any pool until the thread ends.
constexpr std::size_t base_depth = 0;

// A frame that uses its range up is followed by one with twice as many tokens.
constexpr std::uintptr_t least_token_range = sizeof(void*) == 8 ? 4096 : 8;
constexpr std::uintptr_t greatest_token_range = UINTPTR_MAX / 256;
// Of pools that have been popped, with nothing in between them.
constexpr std::ptrdiff_t most_closed_frames = 128;

bool lies_between(std::uintptr_t token, std::uintptr_t first, std::uintptr_t last) {
  return token - first <= last - first;
}

// NSAutoreleasePool, if it is one that does not build on the runtime's pools.
Class find_foundation_pools() {
  Class cls = find_class("NSAutoreleasePool");
  return cls && !has_method(cls, &known_selector<name_arc_compatible_pool>) ? cls : nullptr;
}

void enter_page(PoolState& pool, PoolPage* page, id* top) {
  pool.page_begin = page->objects;
  pool.page_end = std::end(page->objects);
  pool.top = top;
}

PoolPage* new_page(PoolPage* below) {
  auto* page = static_cast<PoolPage*>(reallocate(nullptr, 1, sizeof(PoolPage)));
  // The debugging modes read the entry above the top.
  if (options.watch_lifetimes) *page = {};
  page->below = below;
  page->spare = nullptr;
  page->objects_below = below ? below->objects_below + PoolPage::capacity : 0;
  return page;
}

void step_down_a_page(PoolState& pool) {
  PoolPage* page = top_page(pool);
  std::free(std::exchange(page->spare, nullptr));
  enter_page(pool, page->below, std::end(page->below->objects));
}

std::size_t depth_of(const PoolFrame* frame) {
  return static_cast<std::size_t>(frame - this_thread.heap->frames_begin);
}

void resize_frames(PoolState& pool, std::size_t capacity) {
  ThreadHeap& heap = *this_thread.heap;
  const std::size_t depth = depth_of(pool.frame);
  heap.frames_begin =
      static_cast<PoolFrame*>(reallocate(heap.frames_begin, capacity, sizeof(PoolFrame)));
  heap.frames_end = heap.frames_begin + capacity;
  pool.frame = heap.frames_begin + depth;
}

bool is_sound(const PoolState& pool) {
  const ThreadHeap& heap = *this_thread.heap;
  return pool.page_begin <= pool.top && pool.top <= pool.page_end &&
         pool.page_end == std::end(top_page(pool)->objects) && heap.frames_begin <= pool.frame &&
         pool.frame < heap.frames_end && (!pool.claim_site || pool.top != pool.page_begin);
}

// Tokens count up from a start that is far from any pointer and from other threads' starts.
std::uintptr_t first_token_of_new_thread() {
  static constinit std::atomic<std::uintptr_t> thread_count{0};
  constexpr auto golden_ratio =
      static_cast<std::uintptr_t>(0x9e3779b97f4a7c15 >> (64 - 8 * sizeof(void*)));
  return (thread_count.fetch_add(1, std::memory_order_relaxed) + 1) * golden_ratio;
}

// False if Foundation keeps this thread's pools.
bool open_pools(PoolState& pool) {
  if (pool.page_begin) return true;
  ThreadHeap& heap = thread_heap();
  if (!heap.foundation_pools) heap.foundation_pools = find_foundation_pools();
  if (heap.foundation_pools) return false;
  heap.first_token = heap.last_token = first_token_of_new_thread();
  PoolPage* page = new_page(nullptr);
  enter_page(pool, page, page->objects);
  resize_frames(pool, 16);
  *pool.frame = {pool.top, heap.first_token, heap.first_token, heap.first_token, true};
  return true;
}

// What was handed to a claim that never came, as when a signal handler has jumped out before it.
void release_unclaimed() {
  id object = this_thread.pool.handed;
  fast::forget_handed();
  release(object);
}

// Whether this may be a signal handler, after which the claim is still to come.
bool may_have_interrupted_handoff(const PoolState& pool) {
  return !pool.handed_at || baton_stack_pointer + fast::claim_below_handoff < pool.handed_at ||
         os::is_on_signal_stack();
}

// A -dealloc may autorelease, push, pop, or even pop a pool around this one.
void drain(PoolState& pool, std::size_t depth, std::uintptr_t token) {
  BATON_ASSERT(is_sound(pool) && depth <= depth_of(pool.frame));
  if (options.watch_pools) watch_drain();
  PoolFrame* const& frames = this_thread.heap->frames_begin;
  const PoolFrame drained = frames[depth];
  for (;;) {
    pool.frame = frames + depth;
    pool.frame->open = true;
    // The later tokens are those of inner pools, and must never be valid again.
    if (pool.frame->token != token) pool.frame->token = pool.frame->last_token = token;
    pool.claim_site = nullptr;
    if (pool.top == drained.mark) break;
    if (pool.top == pool.page_begin) [[unlikely]] {
      step_down_a_page(pool);
      continue;
    }
    id object = pool.top[-1];
    fast::order_for_handlers();
    --pool.top;
    release(object);
    if (pool.frame < frames + depth || frames[depth].first_token != drained.first_token ||
        !lies_between(token, drained.first_token, frames[depth].token)) [[unlikely]]
      return;
  }
  pool.frame->open = false;
}

// A loop that empties a pool, pushes and pops an inner one, and pops the first would add a frame at
// each turn. To forget a token only makes its pop do nothing, and one from the middle has served.
void limit_closed_frames(PoolState& pool) {
  PoolFrame* first = pool.frame + 1;
  while (!first[-1].open && first[-1].mark == pool.top) --first;
  if (pool.frame + 1 - first < most_closed_frames) return;
  PoolFrame* const middle = first + most_closed_frames / 2;
  pool.frame = std::copy(middle + most_closed_frames / 4, pool.frame + 1, middle) - 1;
}

// The first of `count` tokens in a row that are neither null nor in use.
std::uintptr_t reserve_tokens(std::uintptr_t count) {
  ThreadHeap& heap = *this_thread.heap;
  for (;;) {
    const std::uintptr_t first = heap.last_token + 1;
    const std::uintptr_t last = heap.last_token += count;
    heap.has_reused_tokens |= lies_between(heap.first_token, first, last);
    const auto overlaps = [=](const PoolFrame& frame) {
      return lies_between(frame.first_token, first, last) ||
             lies_between(first, frame.first_token, frame.last_token);
    };
    if (!lies_between(0, first, last) &&
        !(heap.has_reused_tokens &&
          std::any_of(heap.frames_begin, this_thread.pool.frame + 1, overlaps)))
      return first;
  }
}

[[gnu::noinline]] void* push_slow() {
  PoolState& pool = this_thread.pool;
  if (!open_pools(pool)) return send<id, name_new>(as_object(this_thread.heap->foundation_pools));
  BATON_ASSERT(is_sound(pool));
  std::uintptr_t range = least_token_range;
  if (const PoolFrame& below = *pool.frame; !below.open && below.mark == pool.top) {
    range = std::clamp(2 * (below.token - below.first_token + 1), range, greatest_token_range);
    limit_closed_frames(pool);
  }
  const ThreadHeap& heap = *this_thread.heap;
  if (pool.frame + 1 == heap.frames_end) resize_frames(pool, 2 * depth_of(heap.frames_end));
  const std::uintptr_t token = reserve_tokens(range);
  *++pool.frame = {pool.top, token, token + range - 1, token, true};
  return reinterpret_cast<void*>(token);
}

[[gnu::noinline]] void pop_slow(void* token_pointer) {
  PoolState& pool = this_thread.pool;
  if (!token_pointer) return;
  if (pool.handed && !may_have_interrupted_handoff(pool)) release_unclaimed();
  const bool exiting = this_thread.phase == ThreadPhase::exiting;
  // Exit code may pop its pools after the thread has forgotten who keeps them.
  if (this_thread.heap->foundation_pools || (exiting && !open_pools(pool))) {
    return send<void, name_release>(static_cast<id>(token_pointer));
  }
  const ThreadHeap& heap = *this_thread.heap;
  const auto token = reinterpret_cast<std::uintptr_t>(token_pointer);
  for (std::size_t depth = depth_of(pool.frame); depth != base_depth; --depth) {
    const PoolFrame& frame = heap.frames_begin[depth];
    if (lies_between(token, frame.first_token, frame.token)) return drain(pool, depth, token);
  }
  // A pool that went with one around it, or with its thread's first cleaning, is harmless. A token
  // that was never issued is not.
  if (!exiting && !heap.has_reused_tokens &&
      token - heap.first_token - 1 >= heap.last_token - heap.first_token) {
    fatal("objc_autoreleasePoolPop: %p is not a pool token of this thread", token_pointer);
  }
}

}  // namespace

bool make_room_in_pool() {
  PoolState& pool = this_thread.pool;
  if (!open_pools(pool)) return false;
  BATON_ASSERT(is_sound(pool));
  if (pool.top == pool.page_end) {
    PoolPage* page = top_page(pool);
    if (!page->spare) page->spare = new_page(page);
    pool.claim_site = nullptr;
    enter_page(pool, page->spare, page->spare->objects);
  }
  return true;
}

void add_to_foundation_pool(id object) {
  send<void, name_add_object>(as_object(this_thread.heap->foundation_pools), object);
}

void close_pools() {
  PoolState& pool = this_thread.pool;
  release_unclaimed();
  if (!pool.page_begin) return;
  drain(pool, base_depth, this_thread.heap->first_token);
  forget_pooled_self_counting();
  std::free(top_page(pool)->spare);
  std::free(top_page(pool));
  std::free(std::exchange(this_thread.heap->frames_begin, nullptr));
  pool = {};
}

}  // namespace baton

using namespace baton;

void* objc_autoreleasePoolPush(void) { return fast::push_pool<push_slow>(); }

void objc_autoreleasePoolPop(void* token) { fast::pop_pool<pop_slow>(token); }

unsigned long objc_arc_autorelease_count_np(void) {
  return static_cast<unsigned long>(pooled_object_count());
}

unsigned long objc_arc_autorelease_count_for_object_np(id object) {
  unsigned long count = 0;
  for_each_pool_entry([&](const id* entry) { count += *entry == object ? 1 : 0; });
  return count;
}
