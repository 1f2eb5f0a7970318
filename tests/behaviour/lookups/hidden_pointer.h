// Which results have their place passed before the receiver is for the compiler to say. It sets a
// flag in a block that has one.
#pragma once

#include <stdbool.h>

static inline bool block_has_hidden_pointer(const void* block) {
  const struct {
    void* isa;
    int flags;
  }* header = block;
  return header->flags >> 29 & 1;
}

#define HAS_HIDDEN_POINTER(Result) \
  block_has_hidden_pointer(^{      \
    static Result result;          \
    return result;                 \
  })
