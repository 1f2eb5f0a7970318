// A trial is a copy of a small method behind its guard:
//
//   bool trial(the method's parameters..., Result* result, bool* owned)
//
// It gives false, and does nothing, unless the method is what the send would run. `owned` tells the
// caller that claims the result whether it has been given a count of it.
#pragma once

#include "guards.h"

namespace baton::plugin {

struct Trial {
  llvm::Function* function = nullptr;
  llvm::Function* method = nullptr;
  bool needs_claim = false;  // It does not suit a caller that leaves the result unclaimed.
};

bool is_inlinable(llvm::Function& method);
// Those that say how the method's code is to be generated, rather than what it does.
llvm::AttrBuilder code_attributes(const llvm::Function& method);

llvm::FunctionType* trial_type(const llvm::FunctionType& method_type);
// How a trial takes the parameters that a method, or a send, passes with `source`.
llvm::AttributeList trial_attributes(llvm::AttributeList source,
                                     const llvm::FunctionType& method_type);

// Nothing if the method is too big, or must have a frame of its own. `guard` is from Guards::of().
std::optional<Trial> make_trial(llvm::Function& method, std::pair<llvm::Value*, llvm::Value*> guard,
                                bool may_be_exported, const Library& library);

}  // namespace baton::plugin
