// Empty functions in the program itself. Each is reached by a jump through a pointer, as an
// imported one is, so that only the distance differs from baseline.c.
#include "baseline.h"

static void empty_retain(atomic_long* count) { (void)count; }

static void empty_release(atomic_long* count) { (void)count; }

static void (*volatile retain_slot)(atomic_long*) = empty_retain;
static void (*volatile release_slot)(atomic_long*) = empty_release;

void baseline_near_retain(atomic_long* count) { retain_slot(count); }

void baseline_near_release(atomic_long* count) { release_slot(count); }
