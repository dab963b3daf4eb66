#include "passes/analysis/motion.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

#include "passes/analysis/value_numbering.hpp"
#include "passes/support/intrinsics.hpp"
#include "passes/support/llvm_version.hpp"
#include "passes/support/target.hpp"

namespace hipimage::compiler {
namespace {

// No image lies in shared or private memory. Nor does one lie behind a __restrict__ pointer that is
// written, unless the descriptor was made from that pointer, which would capture it.
bool is_apart_from_images(const llvm::Value* pointer) {
  const llvm::Value* object = llvm::getUnderlyingObject(pointer);
  const unsigned space = object->getType()->getPointerAddressSpace();
  if (space == kSharedAddressSpace || space == kPrivateAddressSpace) return true;
  const auto* argument = llvm::dyn_cast<llvm::Argument>(object);
  return argument != nullptr && argument->hasNoAliasAttr() && argument->hasNoCaptureAttr();
}

template <class Iterator>
bool any_writes_texels(Iterator begin, Iterator end) {
  return std::any_of(begin, end, may_write_texels);
}

}  // namespace

bool may_write_texels(const llvm::Instruction& instruction) {
  if (!instruction.mayHaveSideEffects()) return false;
  if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
    if (!store->isSimple()) return true;
    return !store->hasMetadata(kApartFromImagesMetadata) &&
           !is_apart_from_images(store->getPointerOperand());
  }
  if (const auto* fill = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction)) {
    return fill->isVolatile() || !is_apart_from_images(fill->getRawDest());
  }
  const auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  return intrinsic == nullptr || !intrinsic->isAssumeLikeIntrinsic();
}

bool Motion::encloses(const llvm::Instruction& from, const llvm::Instruction& to) const {
  if (from.getParent() == to.getParent()) return &from == &to || from.comesBefore(&to);
  const llvm::Loop* loop = loops_.getLoopFor(from.getParent());
  return dominators_.dominates(from.getParent(), to.getParent()) &&
         (loop == nullptr || loop->contains(&to));
}

BlockSet Motion::blocks_between(const llvm::Instruction& from, const llvm::Instruction& to) {
  BlockSet blocks;
  if (from.getParent() == to.getParent()) return blocks;
  const auto add_predecessors = [&](const llvm::BasicBlock* block) {
    for (const llvm::BasicBlock* predecessor : llvm::predecessors(block)) {
      if (predecessor != from.getParent()) blocks.insert(predecessor);
    }
  };
  add_predecessors(to.getParent());
  for (size_t next = 0; next < blocks.size(); ++next) add_predecessors(blocks[next]);
  return blocks;
}

bool Motion::texels_may_change(const llvm::Instruction& from, const llvm::Instruction& to) {
  if (from.getParent() == to.getParent()) {
    return any_writes_texels(from.getIterator(), to.getIterator());
  }
  return any_writes_texels(from.getIterator(), from.getParent()->end()) ||
         any_writes_texels(to.getParent()->begin(), to.getIterator()) ||
         llvm::any_of(blocks_between(from, to), [&](const llvm::BasicBlock* block) {
           const auto [entry, is_new] = block_writes_.try_emplace(block);
           if (is_new) entry->second = any_writes_texels(block->begin(), block->end());
           return entry->second;
         });
}

// Post-dominance would not do: it also holds if `to` runs only in a later iteration.
bool Motion::always_reaches(const llvm::BasicBlock& from, const llvm::BasicBlock& to) const {
  if (&from == &to) return true;
  BlockSet reached;
  reached.insert(&from);
  for (size_t next = 0; next < reached.size(); ++next) {
    if (llvm::succ_empty(reached[next])) return false;
    for (const llvm::BasicBlock* successor : llvm::successors(reached[next])) {
      if (successor == &to) continue;
      if (!dominators_.properlyDominates(&from, successor)) return false;
      reached.insert(successor);
    }
  }
  return true;
}

std::optional<std::vector<Branch>> Motion::branches_between(const llvm::Instruction& from,
                                                            const llvm::Instruction& to) const {
  std::vector<Branch> branches;
  for (const llvm::BasicBlock* block = to.getParent(); block != from.getParent();) {
    const llvm::BasicBlock* above = dominators_.getNode(block)->getIDom()->getBlock();
    if (!always_reaches(*above, *block)) {
      llvm::Value* condition = condition_at_end_of(*above);
      if (condition == nullptr || block->getSinglePredecessor() != above ||
          loops_.getLoopFor(above) != loops_.getLoopFor(from.getParent()) ||
          !can_compute_at(condition, from)) {
        return std::nullopt;
      }
      branches.insert(branches.begin(),
                      {condition, above->getTerminator()->getSuccessor(0) == block});
    }
    block = above;
  }
  return branches;
}

bool Motion::can_compute_at(const llvm::Value* value, const llvm::Instruction& point) const {
  int budget = 32;
  return can_compute_at(value, point, budget);
}

bool Motion::can_compute_at(const llvm::Value* value, const llvm::Instruction& point,
                            int& budget) const {
  const auto* instruction = llvm::dyn_cast<llvm::Instruction>(value);
  if (instruction == nullptr || dominators_.dominates(instruction, &point)) return true;
  if (budget == 0) return false;
  --budget;
  return depends_only_on_operands(*instruction) &&
         llvm::isSafeToSpeculativelyExecute(instruction) &&
         llvm::all_of(instruction->operands(), [&](const llvm::Value* operand) {
           return can_compute_at(operand, point, budget);
         });
}

void Motion::compute_at(llvm::Value* value, llvm::Instruction& point) const {
  auto* instruction = llvm::dyn_cast<llvm::Instruction>(value);
  if (instruction == nullptr || dominators_.dominates(instruction, &point)) return;
  for (llvm::Value* operand : instruction->operands()) compute_at(operand, point);
  instruction->moveBefore(*point.getParent(), point.getIterator());
  // What was promised about it may have held only under its branch.
  instruction->dropUnknownNonDebugMetadata();
  if (auto* call = llvm::dyn_cast<llvm::CallInst>(instruction)) call->setAttributes({});
}

}  // namespace hipimage::compiler
