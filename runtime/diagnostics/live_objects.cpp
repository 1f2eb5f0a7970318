#include "diagnostics/live_objects.h"

#include <algorithm>

#include "diagnostics/setup.h"
#include "support/locks.h"
#include "support/watch.h"

namespace baton {
namespace {
constinit Lazy<LiveObjects> all_live;
}

LiveObjects& live_objects() {
  BATON_ASSERT_HELD(locks.diagnostics);
  return *all_live;
}

void add_live_object(const void* object, std::size_t size, bool is_variable) {
  const Trace* birth = options.record_allocations ? &record_trace() : nullptr;
  const bool is_from_setup =
      is_setting_up(is_variable ? nullptr : static_cast<id>(const_cast<void*>(object)));
  const auto short_size = static_cast<std::uint32_t>(std::min<std::size_t>(size, UINT32_MAX));
  const LockGuard guard(locks.diagnostics);
  all_live->objects.insert_or_assign(
      disguised(object),
      LiveObject{++all_live->last_serial, is_variable, is_from_setup, birth, short_size, 0});
}

std::size_t remove_live_object(const void* object) {
  const LockGuard guard(locks.diagnostics);
  const auto found = all_live->objects.find(disguised(object));
  if (found == all_live->objects.end()) return 0;
  const std::size_t size = found->second.size;
  all_live->objects.erase(found);
  return size;
}

void watch_thread_start() {
  const os::ThreadPlace place = os::locate_this_thread();
  const LockGuard guard(locks.diagnostics);
  // In the child of a fork, a new thread may be where a vanished one was.
  std::erase_if(all_live->threads,
                [](const LiveThread& thread) { return thread.state == &this_thread; });
  all_live->threads.push_back({&this_thread, place});
}

void watch_thread_end() {
  const LockGuard guard(locks.diagnostics);
  std::erase_if(all_live->threads,
                [](const LiveThread& thread) { return thread.state == &this_thread; });
}

}  // namespace baton
