// Recognising what clang emits for Objective-C.
#pragma once

#include <llvm/IR/InstrTypes.h>

#include <optional>

namespace baton::plugin {

// The runtime's function that a call goes to, by name or through an intrinsic; otherwise empty.
llvm::StringRef runtime_name(const llvm::CallBase& call);

struct Send {
  llvm::Value* receiver;
  llvm::Value* selector;
};
// `name` is that of the function that the call stands for.
std::optional<Send> as_send(const llvm::CallBase& call, llvm::StringRef name);
inline std::optional<Send> as_send(const llvm::CallBase& call) {
  return as_send(call, runtime_name(call));
}

// Those that a send may have: several where LLVM has merged sends, and none if that is unknown.
llvm::SmallVector<llvm::Value*, 2> possible_selectors(const llvm::CallBase& call);

// `attributes`, and those of `source` that say how the parameters of `type` are passed.
llvm::AttributeList with_passing_attributes(llvm::AttributeList attributes,
                                            llvm::AttributeList source,
                                            const llvm::FunctionType& type);
bool passes_alike(const llvm::CallBase& call, const llvm::Function& method);

// Whether clang has attached objc_retainAutoreleasedReturnValue() to the call.
bool is_claimed(const llvm::CallBase& call);
// Each of these replaces the call with one that differs only in that.
llvm::CallBase& add_claim(llvm::CallBase& call);
llvm::CallBase& remove_claim(llvm::CallBase& call);

// Whether the function may return straight after the call.
bool is_in_tail_position(const llvm::CallBase& call);

// Where code goes that is to run first when the call has returned. It may split an edge.
llvm::Instruction* place_after(llvm::CallBase& call);

// The same pointer, at no cost in instructions, but unknown to the optimiser.
llvm::Value* add_disguise(llvm::Value* pointer, llvm::Instruction& place);
bool is_disguise(const llvm::CallBase& call);

// A call that runs only when a guard or a borrowing has failed.
void mark_as_fallback(llvm::Instruction& call);
bool is_fallback(const llvm::Instruction& call);

llvm::SmallVector<llvm::CallBase*> calls_in(llvm::Function& function);

}  // namespace baton::plugin
