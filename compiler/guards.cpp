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

GuardedMethods Guards::finish() {
  guards_.remove_if([](const auto& entry) {
    if (!entry.second.classes->use_empty()) return false;
    entry.second.classes->eraseFromParent();
    return true;
  });
  if (guards_.empty()) return {};
  Module& module = *guards_.front().second.classes->getParent();
  IRBuilder<> builder(module.getContext());
  auto* record_type =
      ArrayType::get(builder.getInt32Ty(), sizeof(layout::GuardedMethod) / sizeof(std::int32_t));
  auto* type = ArrayType::get(record_type, guards_.size());
  auto* table = new GlobalVariable(module, type, false, GlobalValue::InternalLinkage, nullptr,
                                   shared_name("guarded_methods"));
  GuardedMethods methods{table, {}};
  std::vector<Constant*> records;
  for (const auto& [key, guard] : guards_) {
    const auto as_number = [&](Value* address) {
      return ConstantExpr::getPtrToInt(cast<Constant>(address), builder.getInt64Ty());
    };
    Value* record = builder.CreateConstInBoundsGEP2_64(type, table, 0, records.size());
    const auto distance_to = [&](Value* target) {
      return ConstantExpr::getTrunc(ConstantExpr::getSub(as_number(target), as_number(record)),
                                    builder.getInt32Ty());
    };
    // A tool that moves code after linking, such as llvm-bolt, mends no distance that lies in data.
    static_assert(offsetof(layout::GuardedMethod, code) == 0);
    methods.late_fields.emplace_back(record, distance_to(key.first));
    records.push_back(ConstantArray::get(
        record_type, {builder.getInt32(0), distance_to(key.second), distance_to(guard.classes),
                      ConstantExpr::getTrunc(guard.mask, builder.getInt32Ty())}));
  }
  table->setInitializer(ConstantArray::get(type, records));
  return methods;
}

}  // namespace baton::plugin
