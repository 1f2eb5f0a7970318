// The methods that a module defines, from the lists that clang emits for the gnustep-2 ABIs.
#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Module.h>

namespace baton::plugin {

// By selector, which includes the types.
using Methods = llvm::MapVector<llvm::Value*, llvm::SmallVector<llvm::Function*, 2>>;

Methods read_methods(llvm::Module& module);

// Those that instances of only one class are likely to run: the module holds main(), so it may well
// be the whole program, and has no subclass of their class.
llvm::SmallPtrSet<const llvm::Function*, 32> methods_of_leaf_classes(llvm::Module& module);

bool holds_main(const llvm::Module& module);
bool is_selector(const llvm::Value& value);

}  // namespace baton::plugin
