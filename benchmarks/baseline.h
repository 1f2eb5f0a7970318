// The least that a retain and a release in a shared library could cost.
#pragma once

#include <stdatomic.h>

#pragma GCC visibility push(default)
void baseline_empty_retain(atomic_long* count);
void baseline_empty_release(atomic_long* count);
void baseline_atomic_retain(atomic_long* count);
// Returns whether the count reached zero.
int baseline_atomic_release(atomic_long* count);
#pragma GCC visibility pop

void baseline_near_retain(atomic_long* count);
void baseline_near_release(atomic_long* count);
