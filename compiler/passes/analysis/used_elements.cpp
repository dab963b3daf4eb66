#include "passes/analysis/used_elements.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

namespace hipimage::compiler {
namespace {

constexpr unsigned kMostElements = 16;

// Whether each element of the result comes from one element of each vector operand, and no value
// there is undefined behaviour.
bool keeps_elements_apart(const llvm::User& user) {
  if (!user.getType()->isVectorTy() || element_count(*user.getType()) > kMostElements) return false;
  if (const auto* cast = llvm::dyn_cast<llvm::CastInst>(&user)) {
    return element_count(*cast->getSrcTy()) == element_count(*cast->getDestTy());
  }
  if (const auto* binary = llvm::dyn_cast<llvm::BinaryOperator>(&user)) {
    return !binary->isIntDivRem();
  }
  if (const auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&user)) {
    return llvm::isTriviallyVectorizable(intrinsic->getIntrinsicID());
  }
  return llvm::isa<llvm::PHINode, llvm::SelectInst, llvm::FreezeInst, llvm::UnaryOperator,
                   llvm::CmpInst, llvm::ShuffleVectorInst, llvm::InsertElementInst>(user);
}

// A struct of four halves is moved as wider integers, and taken apart again with shifts. `part`
// starts at bit `first` of the vector.
unsigned elements_used_in_part(const llvm::Value& part, uint64_t first, unsigned element_bits) {
  unsigned used = 0;
  for (const llvm::User* user : part.users()) {
    if (llvm::isa<llvm::LShrOperator, llvm::ExtractElementInst>(user)) {
      const auto* by = llvm::dyn_cast<llvm::ConstantInt>(user->getOperand(1));
      const unsigned step =
          llvm::isa<llvm::LShrOperator>(user) ? 1 : user->getType()->getScalarSizeInBits();
      if (by != nullptr && !user->getType()->isVectorTy()) {
        used |= elements_used_in_part(*user, first + step * by->getLimitedValue(512), element_bits);
        continue;
      }
    }
    const bool truncates = llvm::isa<llvm::TruncInst>(user) && !user->getType()->isVectorTy();
    const uint64_t end = first + (truncates ? user : &part)->getType()->getPrimitiveSizeInBits();
    for (uint64_t i = first / element_bits; i * element_bits < end && i < kMostElements; ++i) {
      used |= 1U << i;
    }
  }
  return used;
}

}  // namespace

unsigned element_count(const llvm::Type& type) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(&type);
  return vector != nullptr ? vector->getNumElements() : 1;
}

UsedElements::UsedElements(llvm::ArrayRef<llvm::CallInst*> roots) {
  std::vector<const llvm::User*> pending(roots.begin(), roots.end());
  for (const llvm::User* root : pending) used_[root] = 0;
  for (size_t next = 0; next < pending.size(); ++next) {
    if (!pending[next]->getType()->isVectorTy()) continue;
    for (const llvm::User* user : pending[next]->users()) {
      if (keeps_elements_apart(*user) && used_.try_emplace(user, 0).second) pending.push_back(user);
    }
  }
  while (!pending.empty()) {
    const llvm::User* value = pending.back();
    pending.pop_back();
    unsigned used = 0;
    for (const llvm::Use& use : value->uses()) used |= used_by(use);
    if (std::exchange(used_[value], used) == used) continue;
    for (const llvm::Value* operand : value->operands()) {
      if (used_.count(operand) != 0) pending.push_back(llvm::cast<llvm::User>(operand));
    }
  }
}

unsigned UsedElements::used_by(const llvm::Use& use) const {
  const unsigned count = element_count(*use->getType());
  const unsigned all = (1U << count) - 1;
  const auto element = [&](const llvm::Value* index) {
    const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(index);
    return constant != nullptr && constant->getValue().ult(count) ? 1U << constant->getZExtValue()
                                                                  : 0;
  };
  const llvm::User* user = use.getUser();
  if (!use->getType()->isVectorTy()) return all;
  if (const auto* extract = llvm::dyn_cast<llvm::ExtractElementInst>(user)) {
    const unsigned picked = element(extract->getIndexOperand());
    return picked != 0 ? picked : all;
  }
  // Only straight from a read: arithmetic on an unused element may give poison, which would spread.
  const auto* read = llvm::dyn_cast<llvm::CallInst>(use.get());
  if (llvm::isa<llvm::BitCastInst>(user) && !keeps_elements_apart(*user) && read != nullptr &&
      !keeps_elements_apart(*read)) {
    return all & elements_used_in_part(*user, 0, use->getType()->getScalarSizeInBits());
  }
  if (!keeps_elements_apart(*user)) return all;

  const unsigned of_result = used_.lookup(user);
  if (llvm::isa<llvm::InsertElementInst>(user)) return of_result & ~element(user->getOperand(2));
  const auto* shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(user);
  if (shuffle == nullptr) return of_result;
  unsigned used = 0;
  for (unsigned i = 0; i < shuffle->getShuffleMask().size(); ++i) {
    const int source = shuffle->getMaskValue(i) - static_cast<int>(count * use.getOperandNo());
    if ((of_result >> i & 1) != 0 && source >= 0 && source < static_cast<int>(count)) {
      used |= 1U << source;
    }
  }
  return used;
}

}  // namespace hipimage::compiler
