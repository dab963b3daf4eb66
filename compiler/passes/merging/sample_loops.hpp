// What the passes over loops of sample loads share.
#pragma once

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Dominators.h>

#include "passes/merging/sample_load.hpp"
#include "passes/support/flatten.hpp"
#include "passes/support/llvm_version.hpp"

namespace hipimage::compiler {

struct LoopAnalyses {
  explicit LoopAnalyses(llvm::Function& function)
      : dominators(function),
        loops(dominators),
        assumptions(function),
        library_table(triple_of(*function.getParent())),
        library(library_table),
        evolution(function, library, assumptions, dominators, loops) {}

  llvm::DominatorTree dominators;
  llvm::LoopInfo loops;
  llvm::AssumptionCache assumptions;
  llvm::TargetLibraryInfoImpl library_table;
  llvm::TargetLibraryInfo library;
  llvm::ScalarEvolution evolution;
};

// A sample index that counts up from a constant.
struct Counting {
  uint64_t start;
  uint64_t step;
};

inline std::optional<Counting> counting_of(const SampleLoad& load, const llvm::Loop& loop,
                                           llvm::ScalarEvolution& evolution) {
  const auto* index = llvm::dyn_cast<llvm::SCEVAddRecExpr>(evolution.getSCEV(load.sample()));
  if (index == nullptr || index->getLoop() != &loop) return std::nullopt;
  const auto* start = llvm::dyn_cast<llvm::SCEVConstant>(index->getStart());
  const auto* step = llvm::dyn_cast<llvm::SCEVConstant>(index->getStepRecurrence(evolution));
  if (start == nullptr || step == nullptr) return std::nullopt;
  return Counting{start->getAPInt().getZExtValue(), step->getAPInt().getZExtValue()};
}

// These passes leave constant indices and conditions, but LLVM's optimiser will not run again.
inline void fold_until_done(llvm::Function& function) {
  constexpr int kSweeps = 4;
  for (int sweep = 0; sweep < kSweeps && fold_constants(function); ++sweep) {
  }
}

}  // namespace hipimage::compiler
