#include "passes/analysis/uniformity.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicInst.h>

#include "passes/support/llvm_version.hpp"
#include "passes/support/target.hpp"

namespace hipimage::compiler {
namespace {

bool is_uniform_source(const llvm::IntrinsicInst& call) {
  llvm::StringRef name = call.getCalledFunction()->getName();
  if (!name.consume_front("llvm.amdgcn.")) return false;
  return starts_with(name, "workgroup.id.") || starts_with(name, "readfirstlane") ||
         starts_with(name, "ballot") || name == "dispatch.ptr" || name == "implicitarg.ptr";
}

// Whether lanes with equal operands get equal results.
bool follows_its_operands(const llvm::Instruction& instruction) {
  if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
    // One address in private memory, which a flat one may be, is a different place for each lane.
    const unsigned space = load->getPointerAddressSpace();
    return load->isSimple() && (space == kGlobalAddressSpace || space == kSharedAddressSpace ||
                                is_constant_memory(*load->getPointerOperand()));
  }
  if (const auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction)) {
    return llvm::isTriviallyVectorizable(intrinsic->getIntrinsicID());
  }
  return !llvm::isa<llvm::CallBase, llvm::AllocaInst>(instruction) &&
         !instruction.mayReadOrWriteMemory();
}

}  // namespace

Uniformity::Uniformity(llvm::Function& kernel) : dominators_(kernel), loops_(dominators_) {
  llvm::ReversePostOrderTraversal<const llvm::Function*> order(&kernel);
  const bool gives_up = llvm::containsIrreducibleCFG<const llvm::BasicBlock*>(order, loops_);
  for (bool changed = true; changed;) {
    changed = false;
    for (const llvm::BasicBlock* block : order) {
      const auto is_open = [&](const llvm::PHINode& phi) { return !divergent_.contains(&phi); };
      const bool joins = llvm::any_of(block->phis(), is_open) && lanes_may_arrive_apart(*block);
      for (const llvm::Instruction& instruction : *block) {
        if (divergent_.contains(&instruction)) continue;
        if (gives_up || (joins && llvm::isa<llvm::PHINode>(instruction)) ||
            may_differ(instruction)) {
          changed |= divergent_.insert(&instruction).second;
        }
      }
    }
  }
}

bool Uniformity::is_uniform(const llvm::Use& use) const {
  const auto* definition = llvm::dyn_cast<llvm::Instruction>(use.get());
  if (definition == nullptr) return true;
  return !divergent_.contains(definition) &&
         !lanes_may_leave_apart(*definition->getParent(),
                                *llvm::cast<llvm::Instruction>(use.getUser())->getParent());
}

bool Uniformity::parts_lanes(const llvm::BasicBlock* block) const {
  return divergent_.contains(block->getTerminator());
}

bool Uniformity::lanes_may_leave_apart(const llvm::BasicBlock& from,
                                       const llvm::BasicBlock& to) const {
  const auto parts = [&](const llvm::BasicBlock* block) { return parts_lanes(block); };
  for (const llvm::Loop* loop = loops_.getLoopFor(&from); loop != nullptr && !loop->contains(&to);
       loop = loop->getParentLoop()) {
    if (llvm::any_of(loop->blocks(), parts)) return true;
  }
  return false;
}

bool Uniformity::may_differ(const llvm::Instruction& instruction) const {
  const auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  if (intrinsic != nullptr && is_uniform_source(*intrinsic)) return false;
  return !follows_its_operands(instruction) ||
         !llvm::all_of(instruction.operands(),
                       [&](const llvm::Use& operand) { return is_uniform(operand); });
}

bool Uniformity::lanes_may_arrive_apart(const llvm::BasicBlock& block) const {
  // The lanes that are still in a loop are all in the same round.
  if (loops_.isLoopHeader(&block) && block.hasNPredecessors(2)) return false;
  const llvm::BasicBlock* above = dominators_.getNode(&block)->getIDom()->getBlock();
  // Lanes that leave a loop in different rounds may take different exits, although each round
  // makes one choice for all that get as far as it.
  if (lanes_may_leave_apart(*above, block)) return true;
  llvm::SmallSetVector<const llvm::BasicBlock*, 8> between;
  between.insert(llvm::pred_begin(&block), llvm::pred_end(&block));
  for (size_t next = 0; next < between.size(); ++next) {
    const llvm::BasicBlock* earlier = between[next];
    if (parts_lanes(earlier)) return true;
    if (earlier != above) between.insert(llvm::pred_begin(earlier), llvm::pred_end(earlier));
  }
  return false;
}

}  // namespace hipimage::compiler
