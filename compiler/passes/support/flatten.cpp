#include "passes/support/flatten.hpp"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PassInstrumentation.h>
#include <llvm/Transforms/Utils/GlobalStatus.h>
#include <llvm/Transforms/Utils/Local.h>

#include "passes/support/llvm_version.hpp"

namespace hipimage::compiler {
namespace {

// Counted in calls and not in instructions, whose number depends on the optimisation level.
constexpr size_t kMostInlinedCalls = 20000;
constexpr int kMostPromotionRounds = 16;

struct InlinedCall {
  const llvm::Function* callee;
  int parent;  // the inlined call that it came from, or -1
};

bool is_recursive(const llvm::Function* callee, int parent, llvm::ArrayRef<InlinedCall> history) {
  for (int i = parent; i >= 0; i = history[i].parent) {
    if (history[i].callee == callee) return true;
  }
  return false;
}

bool promote_stack_slots(llvm::Function& function) {
  llvm::FunctionAnalysisManager analyses;
  analyses.registerPass([] { return llvm::PassInstrumentationAnalysis(); });
  analyses.registerPass([] { return llvm::DominatorTreeAnalysis(); });
  analyses.registerPass([] { return llvm::AssumptionAnalysis(); });
  analyses.registerPass([] { return llvm::TargetIRAnalysis(); });
  return !make_sroa_pass().run(function, analyses).areAllPreserved();
}

// InstSimplify does not see through nested aggregates, which is how handles are passed by value.
llvm::Value* simplify(llvm::Instruction& instruction, const llvm::SimplifyQuery& query) {
  if (auto* member = llvm::dyn_cast<llvm::ExtractValueInst>(&instruction)) {
    if (llvm::Value* value =
            llvm::FindInsertedValue(member->getAggregateOperand(), member->getIndices())) {
      return value;
    }
  }
  return llvm::simplifyInstruction(&instruction, query);
}

// clang 15 copies an array's initialiser from a private variable that it does not mark constant.
void mark_initialisers_constant(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* copy = llvm::dyn_cast<llvm::MemCpyInst>(&instruction);
    auto* source = copy ? llvm::dyn_cast<llvm::GlobalVariable>(copy->getSource()) : nullptr;
    if (source == nullptr || source->isConstant() || !source->hasPrivateLinkage()) continue;
    llvm::GlobalStatus status;
    if (!llvm::GlobalStatus::analyzeGlobal(source, status) &&
        status.StoredType == llvm::GlobalStatus::NotStored) {
      source->setConstant(true);
    }
  }
}

}  // namespace

void inline_calls(llvm::Function& function, FunctionPredicate wanted) {
  // Last call first, since inlining moves all that follows a call into a new block.
  std::vector<std::pair<llvm::CallBase*, int>> pending;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) pending.emplace_back(call, -1);
  }
  std::vector<InlinedCall> history;
  while (!pending.empty() && history.size() < kMostInlinedCalls) {
    const auto [call, parent] = pending.back();
    pending.pop_back();
    const llvm::Function* callee = call->getCalledFunction();
    if (callee == nullptr || callee->isDeclaration() || callee->isInterposable() ||
        !wanted(*callee) || is_recursive(callee, parent, history)) {
      continue;
    }
    llvm::InlineFunctionInfo info;
    if (!llvm::InlineFunction(*call, info).isSuccess()) continue;
    history.push_back({callee, parent});
    for (llvm::CallBase* inner : info.InlinedCallSites) {
      pending.emplace_back(inner, history.size() - 1);
    }
  }
}

bool fold_constants(llvm::Function& function) {
  const llvm::SimplifyQuery query(function.getParent()->getDataLayout());
  bool changed = false;
  for (llvm::BasicBlock& block : function) {
    for (llvm::Instruction& instruction : block) {
      if (instruction.use_empty()) continue;
      if (llvm::Value* simpler = simplify(instruction, query)) {
        instruction.replaceAllUsesWith(simpler);
        changed = true;
      }
    }
    changed |= llvm::ConstantFoldTerminator(&block);
  }
  return llvm::removeUnreachableBlocks(function) || changed;
}

void promote_and_fold(llvm::Function& function) {
  llvm::removeUnreachableBlocks(function);
  mark_initialisers_constant(function);
  for (int round = 0; round < kMostPromotionRounds; ++round) {
    const bool promoted = promote_stack_slots(function);
    if (!fold_constants(function) && !promoted) return;
  }
}

}  // namespace hipimage::compiler
