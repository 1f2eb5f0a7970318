#include "guards.h"

#include "methods.h"

using namespace llvm;

namespace baton::plugin {

Guards::Guards(Module& module) : of_leaves_(methods_of_leaf_classes(module)) {}

std::pair<Value*, Value*> Guards::of(Function& method, Value& selector) {
  Guard& guard = guards_[{&method, &selector}];
  if (!guard.classes) {
    IRBuilder<> builder(method.getContext());
    const layout::Word mask = of_leaves_.contains(&method) ? 0 : layout::wide_guard_mask;
    auto* type = ArrayType::get(builder.getPtrTy(), mask / sizeof(layout::Word) + 1);
    guard = {
        new GlobalVariable(*method.getParent(), type, false, GlobalValue::InternalLinkage,
                           Constant::getNullValue(type), shared_name("guard" + method.getName())),
        builder.getInt64(mask)};
  }
  return {guard.classes, guard.mask};
}

GlobalVariable* Guards::finish() {
  guards_.remove_if([](const auto& entry) {
    if (!entry.second.classes->use_empty()) return false;
    entry.second.classes->eraseFromParent();
    return true;
  });
  if (guards_.empty()) return nullptr;
  Module& module = *guards_.front().second.classes->getParent();
  IRBuilder<> builder(module.getContext());
  auto* record_type =
      ArrayType::get(builder.getInt32Ty(), sizeof(layout::GuardedMethod) / sizeof(std::int32_t));
  auto* type = ArrayType::get(record_type, guards_.size());
  auto* table = new GlobalVariable(module, type, true, GlobalValue::InternalLinkage, nullptr,
                                   shared_name("guarded_methods"));
  std::vector<Constant*> records;
  for (const auto& [key, guard] : guards_) {
    const auto as_number = [&](Value* address) {
      return ConstantExpr::getPtrToInt(cast<Constant>(address), builder.getInt64Ty());
    };
    Constant* record =
        as_number(builder.CreateConstInBoundsGEP2_64(type, table, 0, records.size()));
    const auto distance_to = [&](Value* target) {
      return ConstantExpr::getTrunc(ConstantExpr::getSub(as_number(target), record),
                                    builder.getInt32Ty());
    };
    records.push_back(ConstantArray::get(
        record_type, {distance_to(key.first), distance_to(key.second), distance_to(guard.classes),
                      ConstantExpr::getTrunc(guard.mask, builder.getInt32Ty())}));
  }
  table->setInitializer(ConstantArray::get(type, records));
  return table;
}

}  // namespace baton::plugin
