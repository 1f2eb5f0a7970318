// Puts a retain off until something happens that might release the object. If its own release comes
// first, neither is made: the object was only borrowed.
//
// LLVM's ARC optimiser cannot do that around an inlined method, because the send behind each guard
// might release anything. Here the retain moves to just before that send.
#pragma once

#include "library.h"

namespace baton::plugin {

// Adds a settlement, which stands for `if (!owned) retain(object)` until expand_settlements().
llvm::CallInst* add_settlement(llvm::IRBuilderBase& builder, llvm::Value* object,
                               llvm::Value* owned);

inline constexpr char releases_nothing_attribute[] = "baton-releases-nothing";

// Whether nothing in a function can end an object's life; and a promise of that.
bool releases_nothing(llvm::Function& function);
template <typename FunctionOrCall>
void mark_as_releasing_nothing(FunctionOrCall& subject) {
  subject.addFnAttr(llvm::Attribute::get(subject.getContext(), releases_nothing_attribute));
}

void borrow(llvm::Function& function, const Library& library);
void expand_settlements(llvm::Function& function);

}  // namespace baton::plugin
