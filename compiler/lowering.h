// Turns calls of the runtime into calls of the routines, and the hottest of those into their code.
#pragma once

#include "budget.h"
#include "library.h"

namespace baton::plugin {

// Has each claim made after a promise instead.
void promise_claims(llvm::Function& function, const Library& library);

// Sends the runtime's calls to as many routines as `bytes` pay for, the busiest first. Those that
// are left are made through the import table, which at least saves the jump of a stub.
void call_routines(llvm::ArrayRef<llvm::Function*> functions, const HeatMap& heat, double bytes,
                   const Library& library);

// For a call that call_routines() has left.
void offer_inlining(llvm::CallBase& call, Heat heat, const Library& library, Auction& auction);
void accept_inlining(const Offer& offer, const Library& library);

// Inlines the routines that exist only for that.
void inline_the_rest(llvm::Function& function, const Library& library);

}  // namespace baton::plugin
