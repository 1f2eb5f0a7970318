// All that the runtime keeps for one thread. Only that thread touches it, unless a field says so.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "platform/thread_local.h"

struct objc_class;
struct objc_object;

namespace baton {

struct FreeBlock;
struct PoolFrame;
struct PoolPage;
struct WeakRecord;

// An owner tag that is never issued, so that no count word matches it (lifetime/count_word.h).
inline constexpr std::uintptr_t no_tag = std::uintptr_t{1} << (8 * sizeof(void*) - 2);

// lifetime/owner.h
struct OwnerState {
  std::atomic<std::uintptr_t> tag{no_tag};  // Cleared by a thread that revokes it.
  std::atomic<std::uint8_t> busy{0};        // Read by a thread that revokes the tag.
  std::uint16_t seat = 0;                   // 0 until the first tag.
  std::atomic<std::uint32_t> penalty{0};    // Chances to pass up before taking a tag again.
};

// lifetime/pool.h
struct PoolState {
  objc_object** top = nullptr;
  objc_object** page_begin = nullptr;
  objc_object** page_end = nullptr;
  // Where the call that may take the top entry will return to; null if none may.
  const void* claim_site = nullptr;
  PoolFrame* frame = nullptr;  // The innermost.
  PoolFrame* frames_begin = nullptr;
  PoolFrame* frames_end = nullptr;
  std::uintptr_t last_token = 0;
  std::uintptr_t first_token = 0;
  PoolPage* page = nullptr;
  objc_class* foundation_pools = nullptr;  // Set if that class keeps this thread's pools.
  objc_object* in_autorelease_override = nullptr;
};

// lifetime/block_cache.h
inline constexpr std::size_t size_class_count = 16;
struct BlockCache {
  FreeBlock* first[size_class_count] = {};
  std::uint16_t count[size_class_count] = {};
  std::uint16_t limit[size_class_count] = {};
  std::uint16_t grants_left = 0;  // Of extra room, for whichever size classes overflow first.
};

enum class ThreadPhase : std::uint8_t { unattached, running, exiting };

struct ThreadState {
  OwnerState owner;
  PoolState pool;
  BlockCache blocks;
  WeakRecord* recent_weak_records[8] = {};
  objc_object* retained_too_late = nullptr;  // The last dying object that was asked to retain.
  ThreadPhase phase = ThreadPhase::unattached;
};

BATON_THREAD_LOCAL inline ThreadState this_thread;

}  // namespace baton
