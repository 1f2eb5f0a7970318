#include "lowering.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Intrinsics.h>

#include "calls.h"
#include "promises.h"
#include "sizes.h"

using namespace llvm;

namespace baton::plugin {
namespace {

// A call and its return, where they are near.
constexpr double cycles_of_call = 2;

// Code that declares one of the runtime's functions for itself may have other types in mind.
bool fits(const CallBase& call, const Function& routine) {
  const FunctionType& type = *call.getFunctionType();
  return call.getCallingConv() == CallingConv::C && !type.isVarArg() &&
         type.params() == routine.getFunctionType()->params() &&
         (type.getReturnType() == routine.getReturnType() || call.use_empty());
}

void redirect(CallBase& call, Function& routine) {
  if (call.getFunctionType() == routine.getFunctionType()) return call.setCalledFunction(&routine);
  // Only the result differs, and is not used.
  call.setName("");
  call.mutateFunctionType(routine.getFunctionType());
  call.setCalledFunction(&routine);
  call.setAttributes(
      call.getAttributes().removeAttributesAtIndex(call.getContext(), AttributeList::ReturnIndex));
}

// To a routine that makes the claim itself.
void redirect_claimed(CallBase& call, Function& routine) {
  redirect(call, routine);
  if (auto* plain = dyn_cast<CallInst>(&call)) plain->setTailCall();
}

void promise_claim(CallBase& claimed, const Library& library) {
  Function* getter =
      runtime_name(claimed) == "objc_getProperty" ? library.find("get_retained") : nullptr;
  CallBase& call = remove_claim(claimed);
  if (getter && fits(call, *getter)) return redirect_claimed(call, *getter);
  Function& both = *library.find("get_and_claim");
  if (is_fallback(call) && as_send(call) && fits(call, both)) return redirect_claimed(call, both);
  IRBuilder<> builder(call.getContext());
  CallInst* promise = add_promise(builder, call, library);
  CallInst* claim = library.call(builder, "claim", {promise});
  promise->replaceUsesWithIf(claim, [claim](const Use& use) { return use.getUser() != claim; });
  if (is_fallback(call)) mark_as_fallback(*claim);
}

bool is_messenger(const Function& routine) { return routine.hasFnAttribute(Attribute::Naked); }

// Null if none can take the call.
Function* routine_for(const CallBase& call, const Library& library) {
  Function* routine = library.find(runtime_name(call));
  return routine && !call.isMustTailCall() && (is_messenger(*routine) || fits(call, *routine))
             ? routine
             : nullptr;
}

void call_routine(CallBase& call, Function& routine) {
  // A messenger takes whatever it is given.
  if (is_messenger(routine)) return call.setCalledOperand(&routine);
  if (call.doesNotThrow()) call.setDoesNotThrow();
  // As LLVM would lower it: ARC's own autorelease must leave the object in the pool.
  if (call.getIntrinsicID() == Intrinsic::objc_autorelease)
    cast<CallInst>(call).setTailCallKind(CallInst::TCK_NoTail);
  redirect(call, routine);
}

struct Demand {
  SmallVector<CallBase*> calls;
  Heat heat;
};

StringRef routine_name(const CallBase& call) {
  StringRef name = call.getCalledOperand()->getName();
  return name.consume_front(shared_name("")) ? name : "";
}

// The receiver and the selector, for a call of a messenger's routine.
std::optional<Send> as_routine_send(const CallBase& call) {
  return as_send(call, routine_name(call));
}

Function* inlined_form(const CallBase& call, const Library& library) {
  const StringRef name = routine_name(call);
  if (as_routine_send(call)) return library.find("code_for_here");
  if (name.empty() || call.hasOperandBundles()) return nullptr;
  return library.find(name + "_here");
}

}  // namespace

void promise_claims(Function& function, const Library& library) {
  for (CallBase* call : calls_in(function)) {
    if (is_claimed(*call)) promise_claim(*call, library);
  }
}

void call_routines(ArrayRef<Function*> functions, const HeatMap& heat, double bytes,
                   const Library& library) {
  MapVector<Function*, Demand> by_routine;
  for (Function* function : functions) {
    for (CallBase* call : calls_in(*function)) {
      Function* routine = routine_for(*call, library);
      if (!routine) continue;
      Demand& demand = by_routine[routine];
      const Heat own = heat.of(*call);
      demand.calls.push_back(call);
      demand.heat = {demand.heat.runs + own.runs, demand.heat.is_favoured || own.is_favoured};
    }
  }
  auto demands = by_routine.takeVector();
  std::ranges::sort(demands, [](const auto& first, const auto& second) {
    return first.second.heat.runs / size_of(*first.first) >
           second.second.heat.runs / size_of(*second.first);
  });
  for (auto& [routine, demand] : demands) {
    if (!demand.heat.is_favoured && library.used_size(routine) > bytes) {
      const StringRef name = runtime_name(*demand.calls.front());
      if (Function* import = routine->getParent()->getFunction(name))
        import->addFnAttr(Attribute::NonLazyBind);
      continue;
    }
    for (CallBase* call : demand.calls) call_routine(*call, *routine);
  }
}

void offer_inlining(CallBase& call, Heat heat, const Library& library, Auction& auction) {
  if (const Function* inlined = inlined_form(call, library))
    auction.add({&call, heat, cycles_of_call, size_of_body(*inlined)});
}

void accept_inlining(const Offer& offer, const Library& library) {
  auto& call = *cast<CallBase>(offer.call);
  if (const auto send = as_routine_send(call)) {
    IRBuilder<> builder(&call);
    call.setCalledOperand(library.call(builder, "code_for_here",
                                       {send->receiver, send->selector, call.getCalledOperand()}));
  } else {
    call.setCalledFunction(inlined_form(call, library));
  }
}

void inline_the_rest(Function& function, const Library& library) {
  for (CallBase* call : calls_in(function)) {
    const Function* callee = call->getCalledFunction();
    if (callee && callee->getName().ends_with("_here") && library.holds(*callee))
      inline_call(*call);
  }
}

}  // namespace baton::plugin
