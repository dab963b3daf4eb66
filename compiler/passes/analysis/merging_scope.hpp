// Where sample loads may be merged.
#pragma once

#include <llvm/IR/Module.h>

#include <vector>

namespace hipimage::compiler {

// Nothing is merged in a function with this attribute, nor in any that it calls.
constexpr char kNoMergeAttribute[] = "hipimage-no-merge";

// On each function of a file built with -DHIPIMAGE_MERGE_ON_GFX11_0.
constexpr char kMergeOnRequestAttribute[] = "hipimage-merge-on-request";
// On a load in such a function whose exact format has its channels in their own places.
constexpr char kUnswizzledMetadata[] = "hipimage.unswizzled";

bool gpu_merges_in(const llvm::Function& function);

// The optimised functions that have sample loads which their GPU can merge, and no ban on it.
std::vector<llvm::Function*> functions_to_merge_in(llvm::Module& module);

}  // namespace hipimage::compiler
