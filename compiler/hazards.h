// A hazard is an instruction at which any object may die: one that may run the program's own code,
// or by which the program may be in step with another thread.
#pragma once

#include <llvm/IR/Function.h>

namespace baton::plugin {

bool is_hazard(const llvm::Instruction& instruction);

// These overrule it, for the plugin's own code.
void mark_as_harmless(llvm::Instruction& instruction);
void mark_as_harmless(llvm::Function& function);

}  // namespace baton::plugin
