// How often each call is likely to run: from a profile if there is one, or else from the loops
// around it and around the calls and sends that lead to it.
#pragma once

#include <llvm/IR/PassManager.h>

#include "methods.h"

namespace baton::plugin {

struct Heat {
  double runs = 0;
  // The program has asked for speed here at the expense of size, by marking the function hot.
  bool is_favoured = false;
};

class HeatMap {
 public:
  HeatMap(llvm::ArrayRef<llvm::Function*> functions, const Methods& methods,
          llvm::FunctionAnalysisManager& analyses);

  // The analyses of its function must be current.
  Heat of(llvm::Instruction& instruction) const;
  // For a function that the plugin has made.
  void set_entries(const llvm::Function& function, double runs) { entries_[&function] = runs; }

 private:
  double runs_for_each_entry(llvm::Instruction& instruction) const;

  llvm::FunctionAnalysisManager& analyses_;
  llvm::DenseMap<const llvm::Function*, double> entries_;
};

}  // namespace baton::plugin
