// Keeps LLVM from unrolling a loop over a run-time count of samples, which group_sample_loops will.
// Needs:  operations lowered.
// Leaves: llvm.loop.unroll.runtime.disable on each loop that can reach a sample load and has no
//         pragma of its own.
//
// LLVM 23 would unroll it by eight. An image of four samples then runs only the remainder, whose
// first index is unknown, so that nothing is merged.

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "passes/analysis/merging_scope.hpp"
#include "passes/pass_context.hpp"
#include "passes/support/intrinsics.hpp"
#include "passes/support/llvm_version.hpp"
#include "passes/support/markers.hpp"

namespace hipimage::compiler {

bool reserve_sample_loops(PassContext& context) {
  if (!kLlvmUnrollsAtRunTime) return false;
  FunctionSet in_software;
  for (llvm::Function& function : context.module()) {
    if (llvm::any_of(llvm::instructions(function), SampleRead::of)) in_software.insert(&function);
  }
  const bool gpu_merges = llvm::any_of(context.module(), gpu_merges_in);
  const FunctionSet loading =
      functions_reaching(context.module(), [&](const llvm::Function& function) {
        return in_software.contains(&function) || (gpu_merges && is_sample_load(function));
      });
  const auto loads = [&](llvm::Instruction& instruction) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    return SampleRead::of(instruction) ||
           (call != nullptr && loading.contains(call->getCalledFunction()));
  };
  const auto has_load = [&](llvm::BasicBlock* block) { return llvm::any_of(*block, loads); };

  bool changed = false;
  for (llvm::Function& function : context.module()) {
    if (function.isDeclaration() || !loading.contains(&function)) continue;
    const llvm::LoopInfo loops{llvm::DominatorTree(function)};
    for (llvm::Loop* loop : loops.getLoopsInPreorder()) {
      if (llvm::hasUnrollTransformation(loop) != llvm::TM_Unspecified ||
          llvm::none_of(loop->blocks(), has_load)) {
        continue;
      }
      llvm::addStringMetadataToLoop(loop, "llvm.loop.unroll.runtime.disable", 1U);
      changed = true;
    }
  }
  return changed;
}

}  // namespace hipimage::compiler
