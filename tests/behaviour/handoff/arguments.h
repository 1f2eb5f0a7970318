// Code with ARC whose last act is a jump to the runtime, though it returns nothing to be claimed.
#pragma once

// Puts the object in an __autoreleasing variable. The second takes over the caller's reference.
void* keep_until_pop(void* object);
void* consume_until_pop(void* object);

// Retains its argument, as the result of a call that gives it back.
void* copy_looked_up(void* object);
