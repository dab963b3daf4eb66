// Unrolls loops over a pixel's samples so that each iteration covers an aligned group of four.
// Needs:  optimised IR, in which loops with a small constant count are gone already.
// Leaves: indices that merge_samples can group, and no load in a loop that each iteration would
//         repeat. No loop grows past kLargestUnrolledBody, and `#pragma nounroll` is obeyed.
//   for (s = 0; s < n; ++s) f(s)   =>   for (s = 0;; s += 4) { f(s); if (s + 1 >= n) break; ... }
//
// Loading one channel of four samples costs no more than one plain load, so such a loop keeps its
// exits and gains at any count. Two or three channels pay only if all four samples are read, so
// such a loop is split into whole groups and a plain remainder.

#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/UnrollLoop.h>

#include "passes/analysis/merging_scope.hpp"
#include "passes/analysis/motion.hpp"
#include "passes/analysis/value_numbering.hpp"
#include "passes/merging/sample_loops.hpp"
#include "passes/pass_context.hpp"
#include "passes/support/intrinsics.hpp"
#include "passes/support/llvm_version.hpp"

namespace hipimage::compiler {
namespace {

constexpr size_t kLargestUnrolledBody = 1600;  // instructions

struct LoopBody {
  std::vector<SampleLoad> loads;  // but for those in inner loops
  size_t instructions = 0;
  bool may_write_texels = false;
  bool is_convergent = false;
};

LoopBody survey(const llvm::Loop& loop, const llvm::LoopInfo& loops) {
  LoopBody body;
  for (llvm::BasicBlock* block : loop.blocks()) {
    for (llvm::Instruction& instruction : *block) {
      const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
      body.instructions += instruction.isDebugOrPseudoInst() ? 0 : 1;
      body.may_write_texels |= may_write_texels(instruction);
      body.is_convergent |= call != nullptr && call->isConvergent();
      const std::optional<SampleLoad> load = SampleLoad::of(instruction);
      if (load && loops.getLoopFor(block) == &loop) body.loads.push_back(*load);
    }
  }
  return body;
}

// Whether every lane of a wave is sure to have the same value.
bool is_uniform(const llvm::Value* value, int depth = 0) {
  constexpr int kDeepest = 8;
  if (const auto* argument = llvm::dyn_cast<llvm::Argument>(value)) {
    return is_kernel(*argument->getParent());
  }
  const auto* instruction = llvm::dyn_cast<llvm::Instruction>(value);
  if (instruction == nullptr) return true;
  const auto* call = llvm::dyn_cast<llvm::CallInst>(instruction);
  return depth < kDeepest && depends_only_on_operands(*instruction) &&
         (call == nullptr || !call->getCalledFunction()->isTargetIntrinsic()) &&
         llvm::all_of(
             instruction->operands(),
             [&](const llvm::Value* operand) { return is_uniform(operand, depth + 1); });
}

// If lanes differ in their count, a wave runs both the whole groups and the longest remainder.
bool has_uniform_count(const llvm::Loop& loop, llvm::ScalarEvolution& evolution) {
  const llvm::SCEV* count = evolution.getBackedgeTakenCount(&loop);
  return !llvm::isa<llvm::SCEVCouldNotCompute>(count) &&
         !llvm::SCEVExprContains(count, [](const llvm::SCEV* part) {
           const auto* leaf = llvm::dyn_cast<llvm::SCEVUnknown>(part);
           return llvm::isa<llvm::SCEVAddRecExpr>(part) || (leaf && !is_uniform(leaf->getValue()));
         });
}

struct Unrolling {
  unsigned peeled = 0;  // iterations before the first aligned group
  unsigned factor = 0;
  bool whole_groups = false;
};

std::optional<Unrolling> choose_unrolling(const llvm::Loop& loop, LoopAnalyses& analyses) {
  const LoopBody body = survey(loop, analyses.loops);
  const llvm::BasicBlock* latch = loop.getLoopLatch();
  if (body.loads.empty() || latch == nullptr || !loop.isSafeToClone()) return std::nullopt;
  const bool can_split = !body.is_convergent && loop.getExitingBlock() == latch &&
                         has_uniform_count(loop, analyses.evolution);

  std::optional<Unrolling> choice;
  for (const SampleLoad& load : body.loads) {
    const std::optional<Counting> counting = counting_of(load, loop, analyses.evolution);
    const auto is_fixed = [&](const llvm::Value* value) { return loop.isLoopInvariant(value); };
    if (!counting || !load.may_merge() || !llvm::all_of(load.pixel(), is_fixed) ||
        (body.may_write_texels && !is_invariant(load.call()))) {
      continue;
    }
    // A step of two comes from LLVM's own unrolling, which then marks the loop as done.
    const bool is_banned = (llvm::hasUnrollTransformation(&loop) & llvm::TM_Disable) != 0;
    if (counting->step != 2 && (counting->step != 1 || is_banned)) continue;

    Unrolling unrolling;
    unrolling.factor = kGroupSize / counting->step;
    unrolling.peeled = counting->step == 1 ? -counting->start % kGroupSize : 0;
    unrolling.whole_groups = count_channels(load.channels()) > 1;
    if (unrolling.whole_groups &&
        (count_channels(load.channels()) == kChannels || !can_split || unrolling.peeled != 0 ||
         !analyses.dominators.dominates(load.call().getParent(), latch))) {
      continue;
    }
    const size_t copies = unrolling.peeled + unrolling.factor + (unrolling.whole_groups ? 1 : 0);
    if (body.instructions * copies > kLargestUnrolledBody) continue;
    if (!choice || unrolling.whole_groups || unrolling.peeled < choice->peeled) choice = unrolling;
  }
  return choice;
}

// The back end would move these out of the loop, but not their copies behind unrolled exits, nor
// a load that merging has put under a branch.
bool hoist_fixed_reads(llvm::Loop& loop, LoopAnalyses& analyses) {
  const LoopBody body = survey(loop, analyses.loops);
  if (body.loads.empty()) return false;
  llvm::SmallVector<llvm::BasicBlock*, 4> exits;
  loop.getExitingBlocks(exits);
  bool changed = false;
  for (llvm::BasicBlock* block : loop.blocks()) {
    const auto precedes = [&](const llvm::BasicBlock* exit) {
      return analyses.dominators.dominates(block, exit);
    };
    if (exits.empty() || !llvm::all_of(exits, precedes)) continue;
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(*block)) {
      auto* read = llvm::dyn_cast<llvm::CallInst>(&instruction);
      if (read == nullptr || read->isConvergent() || !loop.hasLoopInvariantOperands(read) ||
          !(is_invariant(*read) || (!body.may_write_texels && SampleLoad::of(*read)))) {
        continue;
      }
      llvm::BasicBlock* preheader = loop.getLoopPreheader();
      if (preheader == nullptr) {
        preheader = llvm::InsertPreheaderForLoop(&loop, &analyses.dominators, &analyses.loops,
                                                 nullptr, /*PreserveLCSSA=*/false);
      }
      if (preheader == nullptr) return changed;
      read->moveBefore(*preheader, preheader->getTerminator()->getIterator());
      changed = true;
    }
  }
  return changed;
}

void unroll(llvm::Loop& loop, const Unrolling& unrolling, LoopAnalyses& analyses) {
  llvm::Function& function = *loop.getHeader()->getParent();
  llvm::formLCSSARecursively(*loop.getOutermostLoop(), analyses.dominators, &analyses.loops,
                             &analyses.evolution);
  llvm::simplifyLoop(&loop, &analyses.dominators, &analyses.loops, &analyses.evolution,
                     &analyses.assumptions, nullptr, /*PreserveLCSSA=*/true);
  if (unrolling.peeled != 0) {
    if (!llvm::canPeel(&loop)) return;
    peel_loop(loop, unrolling.peeled, analyses.loops, analyses.evolution, analyses.dominators,
              analyses.assumptions);
  }
  llvm::UnrollLoopOptions options{};
  options.Count = unrolling.factor;
  options.Runtime = unrolling.whole_groups &&
                    analyses.evolution.getSmallConstantTripMultiple(&loop) % unrolling.factor != 0;
  options.AllowExpensiveTripCount = true;
  const llvm::TargetTransformInfo costs(function.getParent()->getDataLayout());
  llvm::OptimizationRemarkEmitter remarks(&function, nullptr);
  llvm::UnrollLoop(&loop, options, &analyses.loops, &analyses.evolution, &analyses.dominators,
                   &analyses.assumptions, &costs, &remarks, /*PreserveLCSSA=*/true);
}

// clang takes every call for convergent, even the user's own call of a load intrinsic.
bool clear_convergence_of_loads(llvm::Function& function) {
  bool changed = false;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    const std::optional<SampleLoad> load = SampleLoad::of(instruction);
    if (!load || !load->call().isConvergent()) continue;
    load->call().setNotConvergent();
    changed = true;
  }
  return changed;
}

bool group_loops_in(llvm::Function& function) {
  LoopAnalyses analyses(function);
  bool changed = clear_convergence_of_loads(function);
  // Inner loops first: unrolling one never frees a loop that is still to come.
  const auto loops = analyses.loops.getLoopsInPreorder();
  for (llvm::Loop* loop : llvm::reverse(loops)) changed |= hoist_fixed_reads(*loop, analyses);
  if (function.hasOptSize()) return changed;
  for (llvm::Loop* loop : llvm::reverse(loops)) {
    if (const std::optional<Unrolling> unrolling = choose_unrolling(*loop, analyses)) {
      unroll(*loop, *unrolling, analyses);
      changed = true;
    }
  }
  return changed;
}

}  // namespace

bool group_sample_loops(PassContext& context) {
  bool changed = false;
  for (llvm::Function* function : functions_to_merge_in(context.module())) {
    if (!group_loops_in(*function)) continue;
    fold_until_done(*function);
    changed = true;
  }
  return changed;
}

}  // namespace hipimage::compiler
