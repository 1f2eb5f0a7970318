#include "promises.h"

#include "calls.h"

using namespace llvm;

namespace baton::plugin {
namespace {

void seal(CallBase& call) {
  Value* callee = call.getCalledOperand();
  if (auto* symbol = dyn_cast<GlobalValue>(callee)) {
    // This is still a direct call, but the optimiser does not look through it.
    call.setCalledOperand(NoCFIValue::get(symbol));
  } else {
    call.setCalledOperand(add_disguise(callee, call));
  }
  call.setCannotMerge();
  for (const auto kind : {Attribute::Memory, Attribute::Speculatable, Attribute::AllocKind})
    call.removeFnAttr(kind);
  for (unsigned index = 0; index < call.arg_size(); ++index)
    call.removeParamAttr(index, Attribute::Returned);
}

}  // namespace

CallInst* add_promise(IRBuilderBase& builder, CallBase& call, const Library& library) {
  builder.SetInsertPoint(place_after(call));
  builder.SetCurrentDebugLocation(call.getDebugLoc());
  CallInst* promise = library.call(builder, "promise_here", {&call});
  call.replaceUsesWithIf(promise, [promise](const Use& use) { return use.getUser() != promise; });
  return promise;
}

const Value* promise_assembly(const Library& library) {
  return calls_in(*library.find("promise_here")).front()->getCalledOperand();
}

void seal_promised_calls(Module& module, const Value* assembly) {
  for (Function& function : module) {
    for (const CallBase* promise : calls_in(function)) {
      if (promise->getCalledOperand() != assembly) continue;
      for (Value* argument : promise->args()) {
        if (auto* call = dyn_cast<CallBase>(argument)) seal(*call);
      }
    }
  }
}

}  // namespace baton::plugin
