// Estimates of what `size` reports as text, in bytes: code, constants, unwind tables and
// relocations. The plugin runs before any of that exists.
#pragma once

#include <llvm/IR/Function.h>

namespace baton::plugin {

// As a function of its own, and as the body that inlining it adds.
double size_of(const llvm::Function& function);
double size_of_body(const llvm::Function& function);

// What the module's variables add.
double size_of_data(const llvm::Module& module);

// Each address in data takes one.
inline constexpr double size_of_relocation = 24;

}  // namespace baton::plugin
