// Has LLVM inline the user's functions that read software images of a run-time format or sampler.
// Needs:  operations lowered, and LLVM's inliner afterwards.
// Leaves: such functions marked alwaysinline, unless that could make a caller larger than
// kMostSize.
//   float density(Image3D<float> volume, float3 at);   =>   alwaysinline float density(...)
//
// With the code for every format, even a function of one read is too large for LLVM to inline. The
// loop that calls it would then get no copies for the common formats, which run a quarter as much.

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>

#include "passes/pass_context.hpp"
#include "passes/support/markers.hpp"

namespace hipimage::compiler {
namespace {

// In unoptimised instructions of the user's, and with a read at one or two hints.
constexpr uint64_t kSizeOfHint = 100, kMostSize = 160 * kSizeOfHint;

// The function that it calls, if that may be inlined.
llvm::Function* inlinable_callee(llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
  const bool may_inline =
      callee != nullptr && !callee->isDeclaration() && !call->isNoInline() && !callee->hasOptSize();
  return may_inline ? callee : nullptr;
}

class InlinedSizes {
 public:
  // With every function inlined that leads to a hint. Zero if none does.
  uint64_t of(llvm::Function& function) {
    if (const auto [known, is_new] = sizes_.try_emplace(&function); !is_new) return known->second;
    uint64_t size = 0;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (Hint::of(instruction)) size += kSizeOfHint;
      if (llvm::Function* callee = inlinable_callee(instruction)) size += of(*callee);
    }
    if (size != 0 && !function.hasFnAttribute(llvm::Attribute::AlwaysInline)) {
      size += function.getInstructionCount();
    }
    return sizes_[&function] = std::min(size, kMostSize + 1);
  }

 private:
  llvm::DenseMap<const llvm::Function*, uint64_t> sizes_;
};

}  // namespace

bool inline_readers(PassContext& context) {
  if (functions_with_hints(context.module()).empty()) return false;
  InlinedSizes sizes;
  llvm::SetVector<llvm::Function*> left_to_llvm;
  for (llvm::Function& function : context.module()) {
    if (sizes.of(function) > kMostSize) left_to_llvm.insert(&function);
  }
  for (size_t next = 0; next < left_to_llvm.size(); ++next) {
    for (llvm::Instruction& instruction : llvm::instructions(left_to_llvm[next])) {
      if (llvm::Function* callee = inlinable_callee(instruction)) left_to_llvm.insert(callee);
    }
  }

  bool changed = false;
  for (llvm::Function& caller : context.module()) {
    for (llvm::Instruction& instruction : llvm::instructions(caller)) {
      llvm::Function* callee = inlinable_callee(instruction);
      if (callee == nullptr || sizes.of(*callee) == 0 || left_to_llvm.contains(callee)) continue;
      callee->addFnAttr(llvm::Attribute::AlwaysInline);
      changed = true;
    }
  }
  return changed;
}

}  // namespace hipimage::compiler
