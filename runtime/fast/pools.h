// Pushing and popping pools. lifetime/pool.h explains them.
#pragma once

#include "fast/counting.h"

namespace baton::fast {

template <void* (*Otherwise)()>
BATON_FAST void* push_pool() {
  if (!is_open()) [[unlikely]]
    return Otherwise();
  auto& pool = host::pool();
  layout::PoolFrame* frame = pool.frame;
  pool.claim_site = nullptr;
  if (!frame || frame->open || frame->mark != pool.top || frame->token == frame->last_token)
      [[unlikely]]
    return Otherwise();
  frame->open = true;
  return reinterpret_cast<void*>(++frame->token);
}

// Releases that run no other code need no care. The rest are left to `Otherwise`.
template <void (*Otherwise)(void*)>
BATON_FAST void pop_pool(void* token) {
  if (!is_open()) [[unlikely]]
    return Otherwise(token);
  auto& pool = host::pool();
  layout::PoolFrame* frame = pool.frame;
  if (!frame || frame->token != reinterpret_cast<Word>(token) || pool.handed) [[unlikely]]
    return Otherwise(token);
  pool.claim_site = nullptr;
  for (Object** top = pool.top; top != frame->mark; pool.top = --top) {
    if (top == pool.page_begin || !top[-1] || !has_all(top[-1], flag::fast_counted) ||
        !owner_release(count_word(top[-1]))) [[unlikely]] {
      return Otherwise(token);
    }
  }
  frame->open = false;
}

}  // namespace baton::fast
