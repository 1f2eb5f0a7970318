// What the Objective-C workloads share: the measured loop and its guards.
#pragma once

#include <stdio.h>
#include <stdlib.h>

#define REPEAT(count) for (size_t left = (count); left != 0; --left)

// Makes the optimiser believe that an object is used, at no cost in instructions.
#define USE(object) __asm__ volatile("" : : "r"((__bridge void*)(object)) : "memory")

// A runtime that does the wrong thing must not get a time for it.
static inline void require(int condition, const char* expectation) {
  if (condition) return;
  fprintf(stderr, "baton_bench: expected that %s\n", expectation);
  abort();
}
