// The contract between the runtime and the assembly in arch/.
//
// A messenger finds the receiver's class, or a small object's in baton_small_object_classes. It
// reads the class's cache mask and then (in that order) its entries, starts at the byte offset
// `key & mask`, and steps upwards until an entry's key equals the selector's or is 0. On a match,
// read with acquire order, it jumps to the entry's IMP. On 0, or for a null small-object class, it
// saves every argument register, calls one of the two functions below, and jumps to the result.
#pragma once

#include <objc/runtime.h>

#include <cstdint>

#include "abi/offsets.h"

namespace baton {

// Code to copy. It calls the block in a slot, with the block in place of the receiver and the
// receiver in place of the selector.
struct TrampolineTemplate {
  std::uint8_t code[BATON_TRAMPOLINE_SIZE];
  std::uint32_t slot_address_offset;  // Where in the copy to write the address of the slot.
};

}  // namespace baton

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

// Defined in arch/. The second is for blocks whose hidden pointer comes before their arguments.
extern const baton::TrampolineTemplate baton_trampoline;
extern const baton::TrampolineTemplate baton_trampoline_stret;
}
