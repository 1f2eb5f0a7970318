// What the whole programs share. Each works out its answer in two ways, and fails if they differ.
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static inline void expect_equal(const char* what, uint64_t actual, uint64_t expected) {
  if (actual == expected) return;
  fprintf(stderr, "%s: %llu, but expected %llu\n", what, (unsigned long long)actual,
          (unsigned long long)expected);
  exit(1);
}

// The next number of a seeded sequence, below `limit`.
static inline uint32_t next_random(uint64_t* state, uint32_t limit) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)((*state >> 32) * limit >> 32);
}
