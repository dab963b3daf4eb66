#include "passes/analysis/summaries.hpp"

#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <utility>

#include "passes/analysis/condense.hpp"
#include "passes/analysis/slice.hpp"
#include "passes/analysis/source_order.hpp"
#include "passes/support/flatten.hpp"

namespace hipimage::compiler {
namespace {

// In instructions. A smaller summary costs its callers too little to be worth the work.
constexpr unsigned kSizeToSlice = 200, kSizeToCondense = 6000, kCondensedSize = 1500;

// Takes a flat copy, and gives it or what replaces it.
llvm::Function* summarise(llvm::Function* copy) {
  if (copy->getInstructionCount() > kSizeToSlice) slice_for_tracing(*copy);
  if (copy->getInstructionCount() <= kSizeToCondense) return copy;
  // With no arithmetic at all, only the different uses of the arguments are left.
  for (const unsigned most_arithmetic : {1024, 32, 8, 4, 2, 1, 0}) {
    llvm::Function& condensed = condense(*copy, most_arithmetic);
    std::exchange(copy, &condensed)->eraseFromParent();
    if (copy->getInstructionCount() <= kCondensedSize) break;
  }
  return copy;
}

}  // namespace

Summaries::~Summaries() {
  for (const auto& [function, summary] : summaries_) summary->eraseFromParent();
}

llvm::Function& Summaries::flat_copy(llvm::Function& function, llvm::ValueToValueMapTy& copy_of) {
  llvm::Function& copy = *llvm::CloneFunction(&function, copy_of);
  mark_source_order(copy);
  std::vector<std::pair<llvm::CallBase*, llvm::Function*>> calls;
  for (llvm::Instruction& instruction : llvm::instructions(copy)) {
    auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
    if (callee == nullptr || callee->isDeclaration() || callee->isInterposable() ||
        is_device_library(*callee)) {
      continue;
    }
    if (llvm::Function* summary = summary_of(*callee)) calls.emplace_back(call, summary);
  }
  // Last call first, since inlining moves all that follows a call into a new block.
  for (const auto& [call, summary] : llvm::reverse(calls)) inline_in_source_order(*call, *summary);
  promote_and_fold(copy);
  return copy;
}

llvm::Function* Summaries::summary_of(llvm::Function& function) {
  if (const auto [known, is_new] = summaries_.try_emplace(&function); !is_new) return known->second;
  llvm::ValueToValueMapTy copy_of;
  llvm::Function& copy = flat_copy(function, copy_of);
  copy_of.clear();
  llvm::Function* summary = summarise(&copy);
  operations_in_source_order(*summary);
  return summaries_[&function] = summary;
}

}  // namespace hipimage::compiler
