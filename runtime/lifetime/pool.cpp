#include "lifetime/pool.h"

#include <objc/objc-arc.h>

#include <cstdlib>

#include "classes/class_table.h"
#include "classes/methods.h"
#include "dispatch/lookup.h"
#include "lifetime/counting.h"
#include "lifetime/thread_life.h"
#include "support/locks.h"
#include "support/memory.h"
#include "support/report.h"
#include "support/watch.h"

namespace baton {
namespace {

// The frame that every other lies within. It has no token, and holds what is autoreleased outside
// any pool until the thread ends.
constexpr std::size_t base_depth = 0;

// NSAutoreleasePool, if it is one that does not build on the runtime's pools.
Class find_foundation_pools() {
  const LockGuard guard(locks.classes);
  Class cls = find_class("NSAutoreleasePool");
  return cls && !find_method(cls, name_arc_compatible_pool) ? cls : nullptr;
}

void enter_page(PoolState& pool, PoolPage* page, id* top) {
  pool.page = page;
  pool.page_begin = page->objects;
  pool.page_end = std::end(page->objects);
  pool.top = top;
}

PoolPage* new_page(PoolPage* below) {
  auto* page = static_cast<PoolPage*>(reallocate(nullptr, 1, sizeof(PoolPage)));
  page->below = below;
  page->spare = nullptr;
  page->objects_below = below ? below->objects_below + PoolPage::capacity : 0;
  return page;
}

void step_down_a_page(PoolState& pool) {
  std::free(std::exchange(pool.page->spare, nullptr));
  enter_page(pool, pool.page->below, std::end(pool.page->below->objects));
}

void resize_frames(PoolState& pool, std::size_t capacity) {
  const std::ptrdiff_t depth = pool.frame - pool.frames_begin;
  pool.frames_begin =
      static_cast<PoolFrame*>(reallocate(pool.frames_begin, capacity, sizeof(PoolFrame)));
  pool.frames_end = pool.frames_begin + capacity;
  pool.frame = pool.frames_begin + depth;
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
  if (pool.page) return true;
  if (pool.foundation_pools) return false;
  attach_thread();
  pool.foundation_pools = find_foundation_pools();
  if (pool.foundation_pools) return false;
  if (!pool.first_token) pool.first_token = pool.last_token = first_token_of_new_thread();
  PoolPage* page = new_page(nullptr);
  enter_page(pool, page, page->objects);
  resize_frames(pool, 16);
  *pool.frame = {pool.top, pool.first_token, true};
  return true;
}

// A -dealloc may autorelease, push, pop, or even pop a pool around this one.
void drain(PoolState& pool, std::size_t depth) {
  if (options.watch_pools) watch_drain();
  const PoolFrame drained = pool.frames_begin[depth];
  pool.frames_begin[depth].open = true;
  for (;;) {
    pool.frame = pool.frames_begin + depth;
    pool.claim_site = nullptr;
    if (pool.top == drained.mark) break;
    if (pool.top == pool.page_begin) [[unlikely]] {
      step_down_a_page(pool);
      continue;
    }
    release(*--pool.top);
    if (pool.frame < pool.frames_begin + depth || pool.frames_begin[depth].token != drained.token)
        [[unlikely]] {
      return;
    }
  }
  pool.frame->open = false;
}

[[gnu::noinline]] void* push_slow() {
  PoolState& pool = this_thread.pool;
  if (!open_pools(pool)) return send<id, name_new>(as_object(pool.foundation_pools));
  if (pool.frame + 1 == pool.frames_end) {
    resize_frames(pool, 2 * static_cast<std::size_t>(pool.frames_end - pool.frames_begin));
  }
  if (++pool.last_token == 0) ++pool.last_token;
  *++pool.frame = {pool.top, pool.last_token, true};
  return reinterpret_cast<void*>(pool.last_token);
}

[[gnu::noinline]] void pop_slow(void* token_pointer) {
  PoolState& pool = this_thread.pool;
  if (!token_pointer) return;
  if (pool.foundation_pools) return send<void, name_release>(static_cast<id>(token_pointer));
  const auto token = reinterpret_cast<std::uintptr_t>(token_pointer);
  for (auto depth = static_cast<std::size_t>(pool.frame - pool.frames_begin); depth != base_depth;
       --depth) {
    if (pool.frames_begin[depth].token == token) return drain(pool, depth);
  }
  // A pool that went with one around it is harmless. A token that was never issued is not.
  if (token - pool.first_token - 1 >= pool.last_token - pool.first_token) {
    fatal("objc_autoreleasePoolPop: %p is not a pool token of this thread", token_pointer);
  }
}

}  // namespace

bool make_room_in_pool() {
  PoolState& pool = this_thread.pool;
  if (!open_pools(pool)) return false;
  if (pool.top == pool.page_end) {
    if (!pool.page->spare) pool.page->spare = new_page(pool.page);
    enter_page(pool, pool.page->spare, pool.page->spare->objects);
  }
  return true;
}

void add_to_foundation_pool(id object) {
  send<void, name_add_object>(as_object(this_thread.pool.foundation_pools), object);
}

std::size_t pooled_object_count() {
  const PoolState& pool = this_thread.pool;
  if (!pool.page) return 0;
  return pool.page->objects_below + static_cast<std::size_t>(pool.top - pool.page_begin);
}

void close_pools() {
  PoolState& pool = this_thread.pool;
  if (!pool.page) return;
  drain(pool, base_depth);
  std::free(pool.page->spare);
  std::free(pool.page);
  std::free(pool.frames_begin);
  // The tokens stay known, for exit code that pops its pools after this.
  pool = {.last_token = pool.last_token, .first_token = pool.first_token};
}

}  // namespace baton

using namespace baton;

void* objc_autoreleasePoolPush(void) {
  PoolState& pool = this_thread.pool;
  pool.claim_site = nullptr;
  PoolFrame* frame = pool.frame;
  if (!frame || frame->open || frame->mark != pool.top) [[unlikely]]
    return push_slow();
  frame->open = true;
  return reinterpret_cast<void*>(frame->token);
}

void objc_autoreleasePoolPop(void* token) {
  PoolState& pool = this_thread.pool;
  PoolFrame* frame = pool.frame;
  if (!frame || frame->token != reinterpret_cast<std::uintptr_t>(token)) [[unlikely]]
    return pop_slow(token);
  pool.claim_site = nullptr;
  // Releases that run no other code need none of drain()'s care.
  for (id* top = pool.top; top != frame->mark; pool.top = --top) {
    if (top == pool.page_begin || !release_as_owner(top[-1])) [[unlikely]]
      return pop_slow(token);
  }
  frame->open = false;
}

unsigned long objc_arc_autorelease_count_np(void) {
  return static_cast<unsigned long>(pooled_object_count());
}

unsigned long objc_arc_autorelease_count_for_object_np(id object) {
  unsigned long count = 0;
  for_each_pool_entry([&](const id* entry) { count += *entry == object ? 1 : 0; });
  return count;
}
