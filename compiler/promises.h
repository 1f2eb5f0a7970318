// A promise must follow the very call whose result it claims. After any other call, it would take
// the count of an object that was meant to stay in the pool.
#pragma once

#include <llvm/IR/InlineAsm.h>

#include "library.h"

namespace baton::plugin {

// Adds the promise for a call that has lost its claim, and leaves the builder after it. Gives the
// result, which the call's users now take from the promise.
llvm::CallInst* add_promise(llvm::IRBuilderBase& builder, llvm::CallBase& call,
                            const Library& library);

// What a promise is once it has been inlined.
const llvm::Value* promise_assembly(const Library& library);

// Hides the callee of each call before a promise. Otherwise link-time optimisation could inline the
// call, delete it as pure, merge it with another, or use an argument in place of its result.
void seal_promised_calls(llvm::Module& module, const llvm::Value* assembly);

}  // namespace baton::plugin
