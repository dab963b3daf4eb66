// Which values of a kernel are the same in all active lanes of a wave.
//
// LLVM's own analysis needs the AMDGPU back end, which the hook's copy of LLVM does not have. This
// one errs towards "may differ".
#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

namespace hipimage::compiler {

class Uniformity {
 public:
  explicit Uniformity(llvm::Function& kernel);

  bool is_uniform(const llvm::Use& use) const;

 private:
  bool may_differ(const llvm::Instruction& instruction) const;
  bool parts_lanes(const llvm::BasicBlock* block) const;
  // Whether lanes may leave a loop between the two blocks in different rounds.
  bool lanes_may_leave_apart(const llvm::BasicBlock& from, const llvm::BasicBlock& to) const;
  bool lanes_may_arrive_apart(const llvm::BasicBlock& block) const;

  llvm::DominatorTree dominators_;
  llvm::LoopInfo loops_;
  llvm::DenseSet<const llvm::Value*> divergent_;
};

}  // namespace hipimage::compiler
