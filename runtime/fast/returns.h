// Autoreleasing, the hand-off, and pools. lifetime/handoff.h and lifetime/pool.h explain them.
#pragma once

#include "fast/counting.h"

extern "C" {
baton::fast::Object* objc_autorelease(baton::fast::Object*);
baton::fast::Object* objc_autoreleaseReturnValue(baton::fast::Object*);
baton::fast::Object* objc_retainAutoreleaseReturnValue(baton::fast::Object*);
baton::fast::Object* objc_retainAutoreleasedReturnValue(baton::fast::Object*);
void* objc_autoreleasePoolPush();
void objc_autoreleasePoolPop(void*);
}

// This must be expanded in a function that its caller reaches by a call or a jump.
#define BATON_CALLER() static_cast<const std::uint8_t*>(__builtin_return_address(0))

namespace baton::fast {

using port::Sniffer;
using Code = const std::uint8_t*;

BATON_FAST bool is_pooled(const Object* object) {
  return may_read(object) && has_all(object, flag::fast_pooled);
}

BATON_FAST bool has_room() { return this_thread().top != this_thread().page_end; }

BATON_FAST Object* push_entry(Object* object, Code claim_site) {
  port::Thread& thread = this_thread();
  Object** top = thread.top;
  thread.top = top + 1;
  thread.claim_site = claim_site;
  return *top = object;
}

// Gives up a count of the object to `caller`, if that has the promise or the usual shape.
BATON_FAST bool try_hand_off(Object* object, Code caller) {
  if (Sniffer::is_promise(caller)) {
    this_thread().handed = object;
    return true;
  }
  const Code site = Sniffer::usual(caller);
  return site && has_room() && push_entry(object, site);
}

BATON_FAST Object* autorelease_return(Object* object, Code caller) {
  if (!object || (is_pooled(object) && try_hand_off(object, caller))) [[likely]]
    return object;
  return objc_autoreleaseReturnValue(object);
}

BATON_FAST Object* autorelease(Object* object, Code caller) {
  if (!object) [[unlikely]]
    return object;
  if (is_pooled(object)) [[likely]] {
    if (!Sniffer::might_match(caller) && has_room()) return push_entry(object, nullptr);
    if (try_hand_off(object, caller)) return object;
  }
  return objc_autorelease(object);
}

// A caller that has promised to claim finds nothing handed, and retains for itself.
BATON_FAST Object* retain_autorelease_return(Object* object, Code caller) {
  if (!object) [[unlikely]]
    return object;
  if (may_read(object) && has_all(object, flag::fast_counted | flag::fast_pooled)) [[likely]] {
    if (Sniffer::is_promise(caller)) return object;
    const Code site = Sniffer::usual(caller);
    if (site && has_room() && retain_word(word_of(object))) [[likely]]
      return push_entry(object, site);
  }
  return objc_retainAutoreleaseReturnValue(object);
}

// After a promise, for a readable object: whether its count came with it.
BATON_FAST bool take_handed(const Object* object) {
  port::Thread& thread = this_thread();
  if (thread.handed != object) return false;
  thread.handed = nullptr;
  return true;
}

// Null if the runtime must do it.
BATON_FAST void* try_push_pool() {
  if (!is_open()) [[unlikely]]
    return nullptr;
  port::Thread& thread = this_thread();
  layout::PoolFrame* frame = thread.frame;
  if (!frame || frame->open || frame->mark != thread.top) [[unlikely]]
    return nullptr;
  thread.claim_site = nullptr;
  frame->open = true;
  __builtin_assume(frame->token != 0);
  return reinterpret_cast<void*>(frame->token);
}

BATON_FAST void* push_pool() {
  if (void* token = try_push_pool()) [[likely]]
    return token;
  return objc_autoreleasePoolPush();
}

// May release some of the objects, and leave the rest to the runtime.
BATON_FAST bool try_pop_pool(void* token) {
  if (!is_open()) [[unlikely]]
    return false;
  port::Thread& thread = this_thread();
  layout::PoolFrame* frame = thread.frame;
  if (!frame || frame->token != reinterpret_cast<Word>(token)) [[unlikely]]
    return false;
  thread.claim_site = nullptr;
  for (Object** top = thread.top; top != frame->mark; thread.top = --top) {
    if (top == thread.page_begin || !has_all(top[-1], flag::fast_counted) ||
        !owner_release(word_of(top[-1]))) [[unlikely]] {
      return false;
    }
  }
  frame->open = false;
  return true;
}

BATON_FAST void pop_pool(void* token) {
  if (!try_pop_pool(token)) [[unlikely]]
    objc_autoreleasePoolPop(token);
}

}  // namespace baton::fast
