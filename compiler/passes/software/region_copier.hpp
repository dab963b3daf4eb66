// Makes copies of part of a function, each for given values of some words.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

#include <vector>

namespace hipimage::compiler {

using Blocks = llvm::SmallSetVector<llvm::BasicBlock*, 16>;

// The blocks that can follow `first`, and nothing else, until `end` is reached. That may be null.
Blocks blocks_between(llvm::BasicBlock& first, const llvm::BasicBlock* end,
                      const llvm::DominatorTree& dominators);

class RegionCopier {
 public:
  // The region runs from `start` until `end`. The words must be there before it, and the function
  // must have no irreducible loop.
  RegionCopier(llvm::Instruction& start, const llvm::BasicBlock* end,
               std::vector<llvm::Value*> words);
  RegionCopier(const RegionCopier&) = delete;
  RegionCopier& operator=(const RegionCopier&) = delete;
  // The function is whole again only after this.
  ~RegionCopier();

  // Adds a copy that runs if the words have these values. `known` maps what is then simpler,
  // inside the region or before it. Gives the number of instructions left after folding.
  size_t add_copy(llvm::ArrayRef<uint32_t> values, llvm::ValueToValueMapTy& known);

 private:
  void pass_results_through_memory(const Blocks& region);
  void choose_when(llvm::ArrayRef<uint32_t> values, llvm::BasicBlock& copy);

  llvm::Function& function_;
  std::vector<llvm::Value*> words_;
  std::vector<llvm::BasicBlock*> blocks_;  // each after those that lead to it, but for back edges
  llvm::Instruction* to_original_ = nullptr;  // after the tests for every copy
  std::vector<llvm::AllocaInst*> slots_;
};

}  // namespace hipimage::compiler
