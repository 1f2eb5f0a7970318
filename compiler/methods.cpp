#include "methods.h"

#include <llvm/IR/Constants.h>

using namespace llvm;

namespace baton::plugin {
namespace {

// Of the initial value of a variable. Null if there is none.
Constant* field(const Value* variable, unsigned index) {
  const auto* global = dyn_cast_or_null<GlobalVariable>(variable);
  return global && global->hasInitializer() ? global->getInitializer()->getAggregateElement(index)
                                            : nullptr;
}

template <typename Visit>
void for_each_method(const Value* list, Visit visit) {
  constexpr unsigned items_field = 3;
  const auto* items = dyn_cast_or_null<ConstantArray>(field(list, items_field));
  if (!items) return;
  for (const Value* item : items->operand_values()) {
    auto* code = dyn_cast_or_null<Function>(cast<Constant>(item)->getAggregateElement(0U));
    Constant* selector = cast<Constant>(item)->getAggregateElement(1U);
    if (code && selector && is_selector(*selector)) visit(*code, *selector);
  }
}

}  // namespace

bool is_selector(const Value& value) {
  const auto* variable = dyn_cast<GlobalVariable>(&value);
  return variable && variable->getSection() == "__objc_selectors";
}

bool holds_main(const Module& module) {
  const Function* main = module.getFunction("main");
  return main && !main->isDeclaration();
}

Methods read_methods(Module& module) {
  Methods methods;
  for (const GlobalVariable& list : module.globals()) {
    if (!list.getName().starts_with(".objc_method_list")) continue;
    for_each_method(&list, [&](Function& code, Value& selector) {
      // Clang lists some accessors twice.
      if (!is_contained(methods[&selector], &code)) methods[&selector].push_back(&code);
    });
  }
  return methods;
}

SmallPtrSet<const Function*, 32> methods_of_leaf_classes(Module& module) {
  constexpr unsigned metaclass_field = 0, superclass_field = 1, methods_field = 7;
  SmallVector<const Value*> classes;
  SmallPtrSet<const Value*, 32> superclasses;
  for (const GlobalVariable& variable : module.globals()) {
    if (!holds_main(module) || !variable.getName().starts_with("._OBJC_CLASS_")) continue;
    classes.push_back(&variable);
    superclasses.insert(field(&variable, superclass_field));
  }
  SmallPtrSet<const Function*, 32> methods;
  for (const Value* cls : classes) {
    if (superclasses.contains(cls)) continue;
    for (const Value* part : {cls, static_cast<const Value*>(field(cls, metaclass_field))}) {
      for_each_method(field(part, methods_field),
                      [&](const Function& code, const Value&) { methods.insert(&code); });
    }
  }
  return methods;
}

}  // namespace baton::plugin
