#include "stubs.h"

#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/MDBuilder.h>

#include "calls.h"
#include "sizes.h"

using namespace llvm;

namespace baton::plugin {
namespace {

constexpr std::size_t most_methods = 6;
constexpr double largest_copied_method = 24;

// The sends that can share a stub.
struct Group {
  SmallVector<CallBase*> sends;
  SmallVector<Function*, 2> methods;
  bool gives_count = false;
  double runs = 0;

  double cycles_saved() const { return gives_count ? 10 : 3; }
  // The selector moves into the stub, and so does a claim.
  double bytes() const {
    const double stub = 70 + (gives_count ? 30.0 : 18.0) * static_cast<double>(methods.size());
    return stub - (gives_count ? 18.0 : 6.0) * static_cast<double>(sends.size());
  }
  double worth() const { return runs * cycles_saved() / std::max(bytes(), 1.0); }
};

// Only then is a stub sure to end in a jump, which the hand-off needs.
bool passes_in_registers(const CallBase& send) {
  constexpr unsigned fewest_registers = 6;
  const auto is_scalar = [](const Type* type) {
    return type->isPointerTy() || type->isFloatTy() || type->isDoubleTy() ||
           (type->isIntegerTy() && type->getIntegerBitWidth() <= 64);
  };
  const FunctionType& type = *send.getFunctionType();
  return !type.isVarArg() && type.getNumParams() <= fewest_registers &&
         all_of(type.params(), is_scalar) &&
         (type.getReturnType()->isVoidTy() || is_scalar(type.getReturnType())) &&
         !send.hasStructRetAttr() && !send.hasByValArgument() && !send.isMustTailCall() &&
         !send.getFunction()->getFnAttribute("disable-tail-calls").getValueAsBool();
}

// So that a debugger steps through it, and finds the methods that it holds.
DebugLoc describe(Function& stub, const Function& method) {
  const DISubprogram* original = method.getSubprogram();
  if (!original) return {};
  DIBuilder builder(*stub.getParent(), false, original->getUnit());
  stub.setSubprogram(
      builder.createFunction(original->getFile(), stub.getName(), {}, original->getFile(), 0,
                             builder.createSubroutineType({}), 0, DINode::FlagArtificial,
                             DISubprogram::SPFlagDefinition | DISubprogram::SPFlagLocalToUnit));
  builder.finalizeSubprogram(stub.getSubprogram());
  return DILocation::get(stub.getContext(), 0, 0, stub.getSubprogram());
}

class Stub {
 public:
  explicit Stub(const Group& group) : send_(*group.sends.front()), builder_(send_.getContext()) {
    const Function& method = *group.methods.front();
    function_ =
        Function::createWithDefaultAttr(send_.getFunctionType(), GlobalValue::InternalLinkage, 0,
                                        shared_name("send" + method.getName()), send_.getModule());
    function_->setAttributes(
        attributes().addFnAttributes(send_.getContext(), code_attributes(method)));
    // It must stay the last call of a return.
    function_->addFnAttr(Attribute::NoInline);
    builder_.SetInsertPoint(add_block());
    builder_.SetCurrentDebugLocation(describe(*function_, method));
  }

  Function& function() const { return *function_; }

  // Returns the result of calling `callee` with the stub's arguments.
  CallInst& jump_to(Value* callee) {
    SmallVector<Value*> arguments(make_pointer_range(function_->args()));
    arguments[1] = send_.getArgOperand(1);
    CallInst* call = builder_.CreateCall(send_.getFunctionType(), callee, arguments);
    call->setAttributes(attributes());
    call->setTailCall();
    call->getType()->isVoidTy() ? builder_.CreateRetVoid() : builder_.CreateRet(call);
    return *call;
  }

  void dispatch(ArrayRef<Function*> methods, Guards& guards, const Library& library) {
    BasicBlock* last_resort = add_block();
    Value* receiver = function_->getArg(0);
    continue_if(library.call(builder_, "is_in_memory_here", {receiver}), last_resort);
    Value* cls = library.call(builder_, "class_here", {receiver});
    SmallVector<CallInst*> jumps;
    for (Function* method : methods) {
      const auto [guard, mask] = guards.of(*method, *send_.getArgOperand(1));
      BasicBlock* next = method == methods.back() ? last_resort : add_block();
      continue_if(library.call(builder_, "holds_here", {guard, mask, cls}), next);
      jumps.push_back(&jump_to(method));
      builder_.SetInsertPoint(next);
    }
    mark_as_fallback(jump_to(send_.getCalledOperand()));
    for (CallInst* jump : jumps) {
      Function& method = *jump->getCalledFunction();
      if (calls_in(method).empty() && size_of_body(method) <= largest_copied_method &&
          is_inlinable(method) && AttributeFuncs::areInlineCompatible(*function_, method) &&
          method.getFnAttribute("target-features") ==
              function_->getFnAttribute("target-features")) {
        inline_call(*jump);
      } else {
        // Or the linker might inline what reads its own return address.
        jump->setIsNoInline();
      }
    }
  }

 private:
  AttributeList attributes() const {
    AttributeList all =
        with_passing_attributes({}, send_.getAttributes(), *send_.getFunctionType());
    for (const auto kind : {Attribute::ZExt, Attribute::SExt}) {
      if (send_.getAttributes().hasRetAttr(kind))
        all = all.addRetAttribute(send_.getContext(), kind);
    }
    return all;
  }

  BasicBlock* add_block() { return BasicBlock::Create(send_.getContext(), "", function_); }

  void continue_if(Value* condition, BasicBlock* otherwise) {
    BasicBlock* next = add_block();
    builder_.CreateCondBr(condition, next, otherwise,
                          MDBuilder(send_.getContext()).createLikelyBranchWeights());
    builder_.SetInsertPoint(next);
  }

  CallBase& send_;
  IRBuilder<> builder_;
  Function* function_ = nullptr;
};

void redirect_to(Function& stub, const Group& group) {
  for (CallBase* send : group.sends) {
    if (group.gives_count) send = &remove_claim(*send);
    send->setCalledFunction(&stub);
    send->setAttributes(send->getAttributes().removeParamAttributes(send->getContext(), 1));
    send->setArgOperand(1, PoisonValue::get(send->getArgOperand(1)->getType()));
  }
}

}  // namespace

std::vector<Function*> StubMaker::make(ArrayRef<Function*> functions, double bytes) const {
  MapVector<std::pair<Value*, unsigned>, Group> by_selector;
  for (Function* function : functions) {
    for (CallBase* call : calls_in(*function)) {
      const auto send = as_send(*call);
      if (!send || is_fallback(*call) || !passes_in_registers(*call)) continue;
      const auto reached = methods.lookup(send->selector);
      const auto suits = [&](const Function* method) {
        return passes_alike(*call, *method) &&
               call->getAttributes().getRetAttrs().hasAttribute(Attribute::ZExt) ==
                   method->hasRetAttribute(Attribute::ZExt);
      };
      if (reached.empty() || reached.size() > most_methods || !all_of(reached, suits)) continue;
      const bool gives_count = is_claimed(*call) && inliner.reaches_only_getters(*call);
      Group& group = by_selector[{send->selector, gives_count}];
      group.sends.push_back(call);
      group.methods = reached;
      group.gives_count = gives_count;
      group.runs += heat.of(*call).runs;
    }
  }
  auto groups = by_selector.takeVector();
  std::ranges::sort(groups, std::greater(), [](const auto& entry) { return entry.second.worth(); });

  std::vector<Function*> stubs;
  for (const auto& [key, group] : groups) {
    if (group.bytes() > std::max(bytes, 0.0) || (group.runs < least_runs && group.bytes() > 0))
      continue;
    bytes -= group.bytes();
    Stub stub(group);
    if (group.gives_count) {
      Auction nothing_more(0);
      inliner.accept({&add_claim(stub.jump_to(group.sends.front()->getCalledOperand()))},
                     nothing_more);
    } else {
      stub.dispatch(group.methods, guards, library);
    }
    redirect_to(stub.function(), group);
    heat.set_entries(stub.function(), group.runs);
    stubs.push_back(&stub.function());
  }
  return stubs;
}

}  // namespace baton::plugin
