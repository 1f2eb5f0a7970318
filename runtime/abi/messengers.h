// The contract between the runtime and the assembly in arch/.
//
// A messenger finds the receiver's class, or a small object's in baton_small_object_classes. It
// reads the class's cache mask and then (in that order) its entries, starts at the byte offset
// `key & mask`, and steps upwards until an entry's key equals the selector's or is 0. On a match,
// read with acquire order, it jumps to the entry's IMP. On 0, or for a null small-object class, it
// saves every argument register, calls one of the two functions below, and jumps to the result.
#pragma once

#include <objc/runtime.h>

extern "C" {

// Indexed by a small object's tag bits.
extern Class baton_small_object_classes[OBJC_SMALL_OBJECT_MASK + 1];

// `receiver` points at the saved argument, which a proxy may replace. Both may throw.
IMP baton_resolve_send(id* receiver, SEL selector);
IMP baton_resolve_super_send(id receiver, Class cls, SEL selector);

// Defined in arch/: what a lookup gives for a nil receiver. They return zero in every result
// register; the second also on the x87 stack; the third returns the hidden pointer.
void baton_nil_method();
void baton_nil_method_fpret();
void baton_nil_method_stret();
}
