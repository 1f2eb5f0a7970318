// Puts trials of small methods before the sends that may reach them.
//
// Under link-time optimisation a module also exports its trials by their selectors, and tries those
// that other modules may have exported. The linker then inlines them, and needs no plugin for it.
#pragma once

#include "budget.h"
#include "methods.h"
#include "trials.h"

namespace baton::plugin {

class Inliner {
 public:
  // Copies the methods, so it comes before anything that changes them. Only `functions` are
  // changed.
  Inliner(llvm::ArrayRef<llvm::Function*> functions, const Methods& methods, Guards& guards,
          const Library& library);

  void offer(llvm::CallBase& call, Heat heat, Auction& auction, unsigned depth = 0) const;
  void accept(const Offer& offer, Auction& auction);

  // Whether each method that the send may reach here has a trial, and all of those only fetch a
  // value.
  bool reaches_only_getters(const llvm::CallBase& send) const;

  // These are functions of the module like any other.
  std::vector<llvm::Function*> export_trials();
  // Removes the others.
  void finish();

 private:
  llvm::SmallVector<llvm::Function*, 2> trials_for(const llvm::CallBase& call,
                                                   llvm::Value* selector) const;
  bool may_import(const llvm::CallBase& call) const;

  const Methods& methods_;
  bool is_linked_as_bitcode_;
  llvm::MapVector<llvm::Value*, llvm::SmallVector<Trial, 2>> trials_;  // By selector.
};

}  // namespace baton::plugin
