#include "passes/analysis/value_numbering.hpp"

#include <llvm/IR/IntrinsicInst.h>

#include "passes/support/target.hpp"

namespace hipimage::compiler {

bool depends_only_on_operands(const llvm::Instruction& instruction) {
  if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
    return load->isSimple() && is_constant_memory(*load->getPointerOperand());
  }
  if (const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction)) {
    return call->doesNotAccessMemory() && !call->isConvergent() && !call->mayHaveSideEffects();
  }
  return llvm::isa<llvm::BinaryOperator, llvm::UnaryOperator, llvm::CastInst, llvm::CmpInst,
                   llvm::SelectInst, llvm::GetElementPtrInst, llvm::ExtractElementInst,
                   llvm::InsertElementInst, llvm::ShuffleVectorInst, llvm::ExtractValueInst>(
      instruction);
}

const llvm::Value* ValueNumbering::find(const llvm::Value* value, int depth) {
  constexpr int kDeepest = 64;
  const auto* instruction = llvm::dyn_cast<llvm::Instruction>(value);
  if (instruction == nullptr || depth == kDeepest || !depends_only_on_operands(*instruction)) {
    return value;
  }
  if (const llvm::Value* known = known_.lookup(value)) return known;

  std::vector<const llvm::Value*> operands;
  for (const llvm::Value* operand : instruction->operands()) {
    operands.push_back(find(operand, depth + 1));
  }
  if (instruction->isCommutative() && std::less<>()(operands[1], operands[0])) {
    std::swap(operands[0], operands[1]);
  }
  std::vector<const llvm::Instruction*>& candidates = by_operands_[operands];
  for (const llvm::Instruction* other : candidates) {
    if (other->isSameOperationAs(instruction) &&
        other->getRawSubclassOptionalData() == instruction->getRawSubclassOptionalData()) {
      return known_[value] = other;
    }
  }
  candidates.push_back(instruction);
  return known_[value] = value;
}

}  // namespace hipimage::compiler
