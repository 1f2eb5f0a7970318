// Puts a retain off until something happens that might release the object. If its own release comes
// first, neither is made: the object was only borrowed.
//
// LLVM's ARC optimiser cannot do that around an inlined method, because the send behind each guard
// might release anything. Here the retain moves to just before that send.
//
// Only the retain of a *plain* object is put off, which runs none of the program's code. An
// override of -retain may release anything, so it runs where it stood, unless it need not run at
// all.
#pragma once

#include "library.h"

namespace baton::plugin {

// Adds a settlement, which stands for `if (!owned) retain(object)` until expand_settlements().
llvm::CallInst* add_settlement(llvm::IRBuilderBase& builder, llvm::Value* object,
                               llvm::Value* owned);

void borrow(llvm::Function& function, const Library& library);
void expand_settlements(llvm::Function& function);

}  // namespace baton::plugin
