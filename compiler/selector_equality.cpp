// A plugin for clang's front end, which makes == and != compare selectors by name. On Apple's
// runtime a name has one selector; in the GNUstep ABIs it has one for each image and list of types.
#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTMutationListener.h>
#include <clang/AST/Attr.h>
#include <clang/AST/RecursiveASTVisitor.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

using namespace clang;

namespace baton::plugin {
namespace {

// It sees each declaration just before the code generator does.
class SelectorEquality : public ASTConsumer,
                         public ASTMutationListener,
                         public RecursiveASTVisitor<SelectorEquality> {
 public:
  explicit SelectorEquality(ASTContext& context) : context_(context) {}

  bool HandleTopLevelDecl(DeclGroupRef declarations) override {
    for (Decl* declaration : declarations) {
      // The functions of a system header include its templates' instances, such as std::find.
      if (isa<FunctionDecl>(declaration) ||
          !context_.getSourceManager().isInSystemHeader(declaration->getLocation()))
        TraverseDecl(declaration);
    }
    return true;
  }

  // For an operator== that is defaulted.
  ASTMutationListener* GetASTMutationListener() override { return this; }
  void CompletedImplicitDefinition(const FunctionDecl* function) override {
    TraverseStmt(function->getBody());
  }

  // A template is left as it is. Each of its instances comes by itself.
  bool TraverseDecl(Decl* declaration) {
    return !declaration || declaration->isTemplated() ||
           RecursiveASTVisitor::TraverseDecl(declaration);
  }
  bool TraverseLambdaExpr(LambdaExpr* lambda) {
    return lambda->isGenericLambda() || RecursiveASTVisitor::TraverseLambdaExpr(lambda);
  }

  // A method is seen both alone and with its class, but by then it compares no selectors.
  bool VisitBinaryOperator(BinaryOperator* comparison) {
    if (comparison->isEqualityOp() && is_selector(*comparison->getLHS()) &&
        is_selector(*comparison->getRHS())) {
      comparison->setLHS(name_of(*comparison->getLHS()));
      comparison->setRHS(name_of(*comparison->getRHS()));
    }
    return true;
  }

 private:
  // In C and C++, SEL is only a typedef. Null, or another constant, has no name.
  bool is_selector(const Expr& operand) const {
    const QualType type = operand.IgnoreParenImpCasts()->getType().getAtomicUnqualifiedType();
    if (!type->isPointerType() || operand.isValueDependent()) return false;
    const RecordDecl* record = type->getPointeeType()->getAsRecordDecl();
    const Expr& source = *operand.IgnoreParenCasts();
    return (type->isObjCSelType() || (record && record->getName() == "objc_selector")) &&
           !source.isIntegerConstantExpr(context_) && !source.getType()->isNullPtrType();
  }

  Expr* convert(Expr* value, QualType type, CastKind kind) const {
    return ImplicitCastExpr::Create(context_, type, kind, value, nullptr, VK_PRValue, {});
  }

  // `selector ? sel_getName(selector) : null`, with one evaluation. A name is one pointer, and a
  // constant expression, whose selectors can only be null, stays one.
  Expr* name_of(Expr& selector) {
    const SourceLocation place = selector.getExprLoc();
    const QualType pointer = context_.VoidPtrTy;
    auto* value = new (context_)
        OpaqueValueExpr(place, selector.getType(), VK_PRValue, OK_Ordinary, &selector);
    FunctionDecl& function = get_name_function();
    Expr* callee = convert(DeclRefExpr::Create(context_, {}, {}, &function, false, place,
                                               function.getType(), VK_LValue),
                           context_.getPointerType(function.getType()), CK_FunctionToPointerDecay);
    Expr* name = CallExpr::Create(context_, callee, {convert(value, pointer, CK_BitCast)}, pointer,
                                  VK_PRValue, place, {});
    Expr* null = new (context_) ImplicitValueInitExpr(pointer);
    return new (context_) BinaryConditionalOperator(
        &selector, value, convert(value, context_.BoolTy, CK_PointerToBoolean), name, null, place,
        place, pointer, VK_PRValue, OK_Ordinary);
  }

  // A declaration that no lookup finds, since the file need not have included the runtime's header.
  FunctionDecl& get_name_function() {
    if (get_name_) return *get_name_;
    DeclContext* scope = context_.getTranslationUnitDecl();
    if (context_.getLangOpts().CPlusPlus)
      scope = LinkageSpecDecl::Create(context_, scope, {}, {}, LinkageSpecLanguageIDs::C, true);
    const QualType pointer = context_.VoidPtrTy;
    get_name_ =
        FunctionDecl::Create(context_, scope, {}, {}, &context_.Idents.get("sel_getName"),
                             context_.getFunctionType(pointer, {pointer}, {}), nullptr, SC_Extern);
    get_name_->setParams({ParmVarDecl::Create(context_, get_name_, {}, {}, nullptr, pointer,
                                              nullptr, SC_None, nullptr)});
    get_name_->setImplicit();
    get_name_->addAttr(ConstAttr::CreateImplicit(context_));
    return *get_name_;
  }

  ASTContext& context_;
  FunctionDecl* get_name_ = nullptr;
};

class SelectorEqualityAction : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& compiler, StringRef) override {
    return std::make_unique<SelectorEquality>(compiler.getASTContext());
  }
  bool ParseArgs(const CompilerInstance&, const std::vector<std::string>&) override { return true; }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

const FrontendPluginRegistry::Add<SelectorEqualityAction> registration(
    "baton-selectors", "Compares selectors by name");

}  // namespace
}  // namespace baton::plugin
