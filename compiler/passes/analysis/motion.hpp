// Answers what a load may be moved across, and under which condition it would have run.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

#include <optional>
#include <vector>

namespace hipimage::compiler {

// Whether the instruction may change an image's texels, or let another wave's changes be seen.
bool may_write_texels(const llvm::Instruction& instruction);

using BlockSet = llvm::SmallSetVector<const llvm::BasicBlock*, 8>;

// A branch, and the way that it must go.
struct Branch {
  llvm::Value* condition;
  bool taken_if;
};

class Motion {
 public:
  explicit Motion(llvm::Function& function) : dominators_(function), loops_(dominators_) {}

  const llvm::DominatorTree& dominators() const { return dominators_; }
  const llvm::LoopInfo& loops() const { return loops_; }

  // Whether `to` can run only after `from`, and not after the loop that holds `from` has ended.
  bool encloses(const llvm::Instruction& from, const llvm::Instruction& to) const;

  // The rest need `from` to enclose `to`.

  // The blocks that lie whole on some way from one to the other.
  static BlockSet blocks_between(const llvm::Instruction& from, const llvm::Instruction& to);
  bool texels_may_change(const llvm::Instruction& from, const llvm::Instruction& to);

  // Whether `to` runs each time that `from` has.
  bool always_reaches(const llvm::BasicBlock& from, const llvm::BasicBlock& to) const;

  // `to` runs after `from` exactly if all these go the given way, the outermost first. Absent if
  // there is no such list, or it cannot be worked out at `from`.
  std::optional<std::vector<Branch>> branches_between(const llvm::Instruction& from,
                                                      const llvm::Instruction& to) const;

  // Whether the value is there at `point`, or can be had by moving a little arithmetic up to it.
  bool can_compute_at(const llvm::Value* value, const llvm::Instruction& point) const;
  void compute_at(llvm::Value* value, llvm::Instruction& point) const;

 private:
  bool can_compute_at(const llvm::Value* value, const llvm::Instruction& point, int& budget) const;

  llvm::DominatorTree dominators_;
  llvm::LoopInfo loops_;
  llvm::DenseMap<const llvm::BasicBlock*, bool> block_writes_;
};

}  // namespace hipimage::compiler
