// The contract between the runtime and the assembly in arch/.
//
// A messenger finds the receiver's class, or a small object's in baton_small_object_classes. It
// reads the class's cache mask and then (in that order) its entries, starts at the byte offset
// `hash & mask`, and steps upwards until an entry's key equals the selector's or is 0, going on
// from the start at BATON_WRAP_KEY. With 64 bits the key is its own hash. On a match, read with
// acquire order, it jumps to the entry's IMP. On 0 it may try the lender's cache
// (dispatch/cache_sharing.h). Failing that, or for a null small-object class, it saves every
// argument register, calls baton_resolve_send() or its twin, and jumps to the result.
//
// Where Foundation runs, that path leaves the 64 bytes below the stack pointer zero. libffi keeps a
// forwarded message's result there, and Foundation returns it as it is if nobody sets one.
#pragma once

#include <objc/runtime.h>

#include <cstdint>

#include "../port.h"
#include "abi/offsets.h"

// POWER, for one, cannot jump to a function of another file. A port without assembly needs no jump.
#ifdef OBJC_NO_MESSENGERS
#define BATON_MUST_TAIL
#else
#define BATON_MUST_TAIL [[clang::musttail]]
#endif

namespace baton {

// Without them (arch/portable/), code is found by a lookup function and called by whoever asked.
#ifdef OBJC_NO_MESSENGERS
inline constexpr bool has_messengers = false;
#else
inline constexpr bool has_messengers = true;
#endif

// Code to copy. It calls the block in a holder, with the block in place of the receiver and the
// receiver in place of the selector.
struct TrampolineTemplate {
  std::uint8_t code[BATON_TRAMPOLINE_SIZE];
  std::uint32_t holder_address_offset;  // Where in the copy to write the address of the holder.
};

}  // namespace baton

extern "C" {

// Indexed by a small object's tag bits.
extern Class baton_small_object_classes[OBJC_SMALL_OBJECT_MASK + 1];

// `receiver` points at the saved argument, which a proxy may replace. Both may throw.
IMP baton_resolve_send(id* receiver, SEL selector);
IMP baton_resolve_super_send(id receiver, Class cls, SEL selector);

// Defined in arch/: methods that are the miss path, with the two below as their functions.
void baton_forward();
void baton_forward_stret();
IMP baton_resolve_forward(id* receiver, SEL selector);
IMP baton_resolve_forward_stret(id* receiver, SEL selector);
// The same for _objc_msgForward and its twin.
IMP baton_resolve_public_forward(id* receiver, SEL selector);
IMP baton_resolve_public_forward_stret(id* receiver, SEL selector);

// Defined in arch/, and entered by a jump from a return or a claim. Each calls its partner below
// with the return address, and with the registers that the code there keeps across a call.
[[gnu::visibility("hidden")]] id baton_return_with_registers(id object);
[[gnu::visibility("hidden")]] id baton_claim_with_registers(id object);
[[gnu::visibility("hidden")]] id baton_unsafe_claim_with_registers(id object);
id baton_finish_return(id object, const std::uint8_t* site,
                       const baton::cpu::Callers::Registers* registers);
id baton_finish_claim(id object, const std::uint8_t* site,
                      const baton::cpu::Callers::Registers* registers);
id baton_finish_unsafe_claim(id object, const std::uint8_t* site,
                             const baton::cpu::Callers::Registers* registers);

// Defined in arch/: a method for nil that returns zero in every register for results but the x87's.
// If its first argument is not nil, that is a hidden pointer, which it treats as such a method
// must.
void baton_nil_method_any();

// Defined in arch/. The second is for blocks whose hidden pointer comes before their arguments.
extern const baton::TrampolineTemplate baton_trampoline;
extern const baton::TrampolineTemplate baton_trampoline_stret;
}
