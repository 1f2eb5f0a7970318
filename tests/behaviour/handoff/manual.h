// The parts of the hand-off tests that are compiled without ARC.
#pragma once

#include <objc/runtime.h>

id manual_make(Class cls);
id manual_return(Class cls);

// Autoreleases a new instance, and returns how many pool entries there are.
unsigned long manual_add_to_pool(Class cls);

// Each calls `make` and passes its result on as a compiler would, then returns how many pool
// entries there are.
unsigned long manual_unsafe_claim(id (*make)(void));
unsigned long manual_claim_and_release(id (*make)(void));
unsigned long manual_claim_in_loop(id (*make)(void), id (*claim)(id), int turns);
// This one claims `other` in place of the result.
unsigned long manual_claim_other(id (*make)(void), id other);
