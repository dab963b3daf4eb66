// Keeps LLVM's back end from pairing image reads that give halves.
// Needs:  optimised IR, in which LLVM has folded conversions to half into the reads.
// Leaves: the target feature load-store-opt switched off in each function that has two such reads
//         with no channel in common, and in its callers.
//
// SILoadStoreOptimizer joins two reads of one texel that take different channels, and then expects
// a register for each channel, although halves come two to a register.

#include <map>

#include "passes/pass_context.hpp"
#include "passes/support/intrinsics.hpp"
#include "passes/support/llvm_version.hpp"
#include "passes/support/target.hpp"

namespace hipimage::compiler {

bool guard_half_reads(PassContext& context) {
  std::map<const llvm::Function*, llvm::SmallVector<uint64_t, 4>> masks_in;
  FunctionSet exposed;
  for (const llvm::Function& read : context.module()) {
    if (!read.getReturnType()->getScalarType()->isHalfTy() ||
        !(starts_with(read.getName(), "llvm.amdgcn.image.load.") ||
          starts_with(read.getName(), "llvm.amdgcn.image.sample."))) {
      continue;
    }
    for (const llvm::User* user : read.users()) {
      const auto* call = llvm::cast<llvm::CallInst>(user);
      const uint64_t mask = immediate(*call, 0);
      auto& masks = masks_in[call->getFunction()];
      if (llvm::any_of(masks, [&](uint64_t other) { return (mask & other) == 0; })) {
        exposed.insert(call->getFunction());
      }
      if (!llvm::is_contained(masks, mask)) masks.push_back(mask);
    }
  }
  if (exposed.empty()) return false;

  const FunctionSet guarded = functions_reaching(
      context.module(),
      [&](const llvm::Function& function) { return exposed.contains(&function); });
  for (llvm::Function& function : context.module()) {
    if (guarded.contains(&function)) add_target_feature(function, "-load-store-opt");
  }
  return true;
}

}  // namespace hipimage::compiler
