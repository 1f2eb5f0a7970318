// Without ARC.
#include "callees.h"

#include <objc/BatonObject.h>

static id new_autoreleased(void) { return [[objc_getClass("Tracked") new] autorelease]; }

int conversions;
id stored;

void* new_pointer(void) { return new_autoreleased(); }
id new_left(void) { return new_autoreleased(); }
id new_right(void) { return new_autoreleased(); }

id as_object(void* pointer) { return pointer; }
id as_object_purely(void* pointer) { return pointer; }

id as_object_noisily(void* pointer) {
  conversions++;
  return pointer;
}

__attribute__((always_inline)) id new_stored(void) { return stored = new_autoreleased(); }

id (*const converter)(void*) = as_object;
