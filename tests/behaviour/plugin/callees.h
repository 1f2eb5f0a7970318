// Functions of callees.m, which link-time optimisation can see through.
#pragma once

#include <objc/runtime.h>

// Each of these three gives a new object that is in the pool.
void* new_pointer(void);
id new_left(void);
id new_right(void);

id as_object(void* pointer);
__attribute__((const, nothrow)) id as_object_purely(void* pointer);
// This one counts its calls.
id as_object_noisily(void* pointer);
// This one makes an object, leaves it in the pool, and stores it before it gives it.
id new_stored(void);
extern id (*const converter)(void*);
