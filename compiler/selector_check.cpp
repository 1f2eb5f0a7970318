// A plugin for clang's front end. It warns where selectors are compared as pointers, which works on
// Apple's runtime and in the GNUstep ABIs only sometimes.
#include <clang/AST/ASTConsumer.h>
#include <clang/AST/RecursiveASTVisitor.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Lex/Lexer.h>

#include <set>

using namespace clang;

namespace baton::plugin {
namespace {

class SelectorCheck : public ASTConsumer, public RecursiveASTVisitor<SelectorCheck> {
 public:
  explicit SelectorCheck(ASTContext& context) : context_(context) {}

  // Not the whole unit at its end, which would read all of a precompiled header.
  bool HandleTopLevelDecl(DeclGroupRef declarations) override {
    for (Decl* declaration : declarations) {
      if (!sources().isInSystemHeader(declaration->getLocation())) TraverseDecl(declaration);
    }
    return true;
  }

  bool VisitBinaryOperator(const BinaryOperator* comparison) {
    const SourceLocation place = comparison->getOperatorLoc();
    if (comparison->isEqualityOp() && is_selector(*comparison->getLHS()) &&
        is_selector(*comparison->getRHS()) && !sources().isInSystemHeader(place) &&
        reported_.insert(place).second) {
      report(*comparison);
    }
    return true;
  }

 private:
  const SourceManager& sources() const { return context_.getSourceManager(); }

  // Null is the same pointer everywhere. In C and C++, SEL is only a typedef.
  bool is_selector(const Expr& operand) const {
    const QualType type = operand.IgnoreParenImpCasts()->getType();
    if (!type->isPointerType()) return false;
    const RecordDecl* record = type->getPointeeType()->getAsRecordDecl();
    return (type->isObjCSelType() || (record && record->getName() == "objc_selector")) &&
           !operand.IgnoreParenCasts()->isNullPointerConstant(context_,
                                                              Expr::NPC_ValueDependentIsNotNull);
  }

  // Invalid if the operand begins or ends inside a macro.
  CharSourceRange text_of(const Expr& operand) const {
    return Lexer::makeFileCharRange(CharSourceRange::getTokenRange(operand.getSourceRange()),
                                    sources(), context_.getLangOpts());
  }

  void report(const BinaryOperator& comparison) const {
    DiagnosticsEngine& diagnostics = context_.getDiagnostics();
    if (diagnostics.getIgnoreAllWarnings()) return;
    // It has no -W option, so a project with -Werror could not turn it back into a warning.
    const bool were_errors = diagnostics.getWarningsAsErrors();
    diagnostics.setWarningsAsErrors(false);
    {
      const DiagnosticBuilder warning = diagnostics.Report(
          comparison.getOperatorLoc(),
          diagnostics.getCustomDiagID(
              DiagnosticsEngine::Warning,
              "selectors of one name may be different pointers; compare them with sel_isEqual()"));
      const CharSourceRange left = text_of(*comparison.getLHS());
      const CharSourceRange right = text_of(*comparison.getRHS());
      if (left.isValid() && right.isValid()) {
        warning << FixItHint::CreateInsertion(left.getBegin(), comparison.getOpcode() == BO_EQ
                                                                   ? "sel_isEqual("
                                                                   : "!sel_isEqual(")
                << FixItHint::CreateReplacement(
                       CharSourceRange::getCharRange(left.getEnd(), right.getBegin()), ", ")
                << FixItHint::CreateInsertion(right.getEnd(), ")");
      }
    }
    diagnostics.setWarningsAsErrors(were_errors);
  }

  ASTContext& context_;
  // A method is seen both alone and with its class, and a template once for each use.
  std::set<SourceLocation> reported_;
};

class SelectorCheckAction : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& compiler, StringRef) override {
    return std::make_unique<SelectorCheck>(compiler.getASTContext());
  }
  bool ParseArgs(const CompilerInstance&, const std::vector<std::string>&) override { return true; }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

const FrontendPluginRegistry::Add<SelectorCheckAction> registration(
    "baton-selectors", "Warns of selectors compared with ==");

}  // namespace
}  // namespace baton::plugin
