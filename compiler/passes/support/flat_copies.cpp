#include "passes/support/flat_copies.hpp"

#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "passes/support/flatten.hpp"

namespace hipimage::compiler {

FlatCopies::~FlatCopies() {
  for (const auto& [function, flat] : helpers_) flat.copy->eraseFromParent();
}

llvm::Function& FlatCopies::copy(llvm::Function& function, llvm::ValueToValueMapTy& copy_of) {
  llvm::Function& result = *llvm::CloneFunction(&function, copy_of);
  flatten(result);
  return result;
}

FlatCopies::Helper FlatCopies::helper(llvm::Function& function) {
  if (helpers_.try_emplace(&function).second) {
    llvm::Function* result = nullptr;
    {
      llvm::ValueToValueMapTy copy_of;
      result = llvm::CloneFunction(&function, copy_of);
    }
    const size_t inlined_calls = flatten(*result);
    helpers_[&function] = {result, inlined_calls};
  }
  return helpers_[&function];
}

// Gives how many calls it has absorbed, with those within them.
size_t FlatCopies::flatten(llvm::Function& copy) {
  // Counted in calls and not in instructions, whose number depends on the optimisation level.
  constexpr size_t kMostAbsorbedCalls = 500000;
  size_t absorbed = 0;
  std::vector<std::pair<llvm::CallBase*, llvm::Function*>> calls;
  for (llvm::Instruction& instruction : llvm::instructions(copy)) {
    auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
    if (callee == nullptr || callee->isDeclaration() || callee->isInterposable() ||
        is_device_library(*callee)) {
      continue;
    }
    const Helper flat = helper(*callee);
    if (flat.copy == nullptr || absorbed + flat.inlined_calls >= kMostAbsorbedCalls) continue;
    absorbed += 1 + flat.inlined_calls;
    calls.emplace_back(call, flat.copy);
  }
  // Last call first, since inlining moves all that follows a call into a new block.
  for (const auto& [call, flat] : llvm::reverse(calls)) {
    llvm::Function* original = call->getCalledFunction();
    call->setCalledFunction(flat);
    llvm::InlineFunctionInfo info;
    if (!llvm::InlineFunction(*call, info).isSuccess()) call->setCalledFunction(original);
  }
  promote_and_fold(copy);
  return absorbed;
}

}  // namespace hipimage::compiler
