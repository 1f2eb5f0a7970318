// The guards of a module's methods. abi/fast_layout.h says what one is.
#pragma once

#include <llvm/ADT/MapVector.h>

#include "abi/fast_layout.h"
#include "library.h"

namespace baton::plugin {

class Guards {
 public:
  explicit Guards(llvm::Module& module);

  // The arguments with which a routine tests a method's guard: its address and its mask.
  std::pair<llvm::Value*, llvm::Value*> of(llvm::Function& method, llvm::Value& selector);

  // Removes those that are not used, and describes the others.
  GuardedMethods finish();

 private:
  struct Guard {
    llvm::GlobalVariable* classes;
    llvm::Constant* mask;
  };

  llvm::SmallPtrSet<const llvm::Function*, 32> of_leaves_;
  llvm::MapVector<std::pair<llvm::Function*, llvm::Value*>, Guard> guards_;
};

}  // namespace baton::plugin
