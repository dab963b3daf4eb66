#include "passes/software/region_copier.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "passes/support/markers.hpp"

namespace hipimage::compiler {
namespace {

// Folds constants through a copy, and empties the blocks that it no longer reaches.
size_t prune(llvm::ArrayRef<llvm::BasicBlock*> copy) {
  const llvm::SimplifyQuery query(copy.front()->getModule()->getDataLayout());
  llvm::SmallPtrSet<const llvm::BasicBlock*, 32> reached{copy.front()};
  size_t size = 0;
  for (llvm::BasicBlock* block : copy) {
    if (!reached.contains(block)) {
      llvm::detachDeadBlocks(block, nullptr);
      continue;
    }
    for (llvm::Instruction& instruction : *block) {
      if (llvm::Value* simpler = llvm::simplifyInstruction(&instruction, query)) {
        instruction.replaceAllUsesWith(simpler);
      } else if (!instruction.isTerminator() && !instruction.isDebugOrPseudoInst()) {
        ++size;
      }
    }
    llvm::ConstantFoldTerminator(block);
    reached.insert(llvm::succ_begin(block), llvm::succ_end(block));
  }
  return size;
}

}  // namespace

Blocks blocks_between(llvm::BasicBlock& first, const llvm::BasicBlock* end,
                      const llvm::DominatorTree& dominators) {
  Blocks blocks;
  blocks.insert(&first);
  for (size_t next = 0; next < blocks.size(); ++next) {
    for (llvm::BasicBlock* successor : llvm::successors(blocks[next])) {
      if (successor != end && dominators.dominates(&first, successor)) blocks.insert(successor);
    }
  }
  return blocks;
}

RegionCopier::RegionCopier(llvm::Instruction& start, const llvm::BasicBlock* end,
                           std::vector<llvm::Value*> words)
    : function_(*start.getFunction()), words_(std::move(words)) {
  llvm::BasicBlock* head = start.getParent();
  llvm::BasicBlock* first = head->splitBasicBlock(&start);
  const Blocks region = blocks_between(*first, end, llvm::DominatorTree(function_));
  for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&function_)) {
    if (region.contains(block)) blocks_.push_back(block);
  }
  to_original_ = head->getTerminator();
  // The region may have tested a word only where it was not poison.
  for (llvm::Value*& word : words_) word = llvm::IRBuilder<>(to_original_).CreateFreeze(word);
  pass_results_through_memory(region);
}

RegionCopier::~RegionCopier() {
  llvm::removeUnreachableBlocks(function_);
  llvm::DominatorTree dominators(function_);
  llvm::PromoteMemToReg(slots_, dominators);
}

// Then each copy's results reach their uses after the region, with no phi to be worked out here.
void RegionCopier::pass_results_through_memory(const Blocks& region) {
  for (llvm::BasicBlock* block : blocks_) {
    for (llvm::BasicBlock* exit : llvm::successors(block)) {
      if (region.contains(exit)) continue;
      while (auto* phi = llvm::dyn_cast<llvm::PHINode>(&exit->front())) {
        if (llvm::AllocaInst* slot = llvm::DemotePHIToStack(phi)) slots_.push_back(slot);
      }
    }
  }
  for (llvm::BasicBlock* block : blocks_) {
    for (llvm::Instruction& result : *block) {
      // A phi may name one block twice, and must then have one value for it.
      llvm::SmallDenseMap<const llvm::Instruction*, llvm::Value*> loads;
      for (llvm::Use& use : llvm::make_early_inc_range(result.uses())) {
        auto* place = llvm::cast<llvm::Instruction>(use.getUser());
        if (region.contains(place->getParent())) continue;
        if (auto* phi = llvm::dyn_cast<llvm::PHINode>(place)) {
          place = phi->getIncomingBlock(use)->getTerminator();
        }
        if (loads.empty()) {
          llvm::IRBuilder<> entry(&function_.getEntryBlock().front());
          slots_.push_back(entry.CreateAlloca(result.getType()));
          llvm::IRBuilder<>(block->getTerminator()).CreateStore(&result, slots_.back());
        }
        llvm::Value*& load = loads[place];
        if (load == nullptr) {
          load = llvm::IRBuilder<>(place).CreateLoad(result.getType(), slots_.back());
        }
        use.set(load);
      }
    }
  }
}

size_t RegionCopier::add_copy(llvm::ArrayRef<uint32_t> values, llvm::ValueToValueMapTy& known) {
  llvm::ValueToValueMapTy copy_of;
  llvm::SmallVector<llvm::BasicBlock*, 32> copy;
  for (llvm::BasicBlock* block : blocks_) {
    copy.push_back(llvm::CloneBasicBlock(block, copy_of, ".version", &function_));
    copy_of[block] = copy.back();
  }
  for (const auto& entry : known) copy_of[entry.first] = entry.second;
  llvm::remapInstructionsInBlocks(copy, copy_of);

  choose_when(values, *copy.front());
  return prune(copy);
}

void RegionCopier::choose_when(llvm::ArrayRef<uint32_t> values, llvm::BasicBlock& copy) {
  llvm::BasicBlock* test = to_original_->getParent();
  llvm::BasicBlock* otherwise = test->splitBasicBlock(to_original_);
  test->getTerminator()->eraseFromParent();
  llvm::IRBuilder<> builder(test);
  llvm::Value* matches = builder.getTrue();
  for (size_t i = 0; i < values.size(); ++i) {
    matches =
        builder.CreateAnd(builder.CreateICmpEQ(words_[i], builder.getInt32(values[i])), matches);
  }
  builder.CreateCondBr(hide_condition(builder, matches), &copy, otherwise);
}

}  // namespace hipimage::compiler
