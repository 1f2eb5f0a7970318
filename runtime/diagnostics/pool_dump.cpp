// Prints the calling thread's autorelease pools.
#include <objc/objc-arc.h>

#include <algorithm>

#include "diagnostics/ranking.h"
#include "lifetime/pool.h"
#include "support/report.h"

namespace baton {
namespace {

// How many entries lie below the frame.
std::size_t depth_of(const PoolFrame& frame) {
  const PoolPage* page = top_page(this_thread.pool);
  const auto offset = [&] {
    return reinterpret_cast<std::uintptr_t>(frame.mark) -
           reinterpret_cast<std::uintptr_t>(page->objects);
  };
  while (offset() > sizeof page->objects) page = page->below;
  return page->objects_below + offset() / sizeof(id);
}

void print_objects(std::span<const id> objects) {
  for (auto run = objects.begin(); run != objects.end();) {
    id object = *run;
    const auto end = std::find_if(run, objects.end(), [=](id other) { return other != object; });
    if (end - run == 1) {
      warn("    %p %s", static_cast<void*>(object), object_getClassName(object));
    } else {
      warn("    %p %s, %zu times", static_cast<void*>(object), object_getClassName(object),
           static_cast<std::size_t>(end - run));
    }
    run = end;
  }
}

}  // namespace
}  // namespace baton

void _objc_autoreleasePoolPrint(void) {
  using namespace baton;
  const PoolState& pool = this_thread.pool;
  const ThreadHeap& heap = *this_thread.heap;
  if (heap.foundation_pools) return warn("POOLS: NSAutoreleasePool keeps this thread's pools");
  Vector<id> objects;
  for_each_pool_entry([&](const id* entry) { objects.push_back(*entry); });
  std::ranges::reverse(objects);
  warn("POOLS: %zu pending release%s in this thread, oldest first", objects.size(),
       plural(objects.size()));
  if (!top_page(pool)) return;

  unsigned number = 0;
  for (const PoolFrame* frame = heap.frames_begin; frame <= pool.frame; ++frame) {
    const std::size_t begin = depth_of(*frame);
    const std::size_t end = frame == pool.frame ? objects.size() : depth_of(frame[1]);
    if (frame != heap.frames_begin && frame->open) {
      warn("  pool %u:", ++number);
    } else if (begin != end) {
      warn("  %s:", frame == heap.frames_begin ? "outside any pool" : "since a pool was popped");
    }
    print_objects(std::span(objects).subspan(begin, end - begin));
  }
}
