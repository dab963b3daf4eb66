// Where sample loads may be merged.
#pragma once

#include <llvm/IR/Module.h>

#include <vector>

namespace hipimage::compiler {

// Nothing is merged in a function with this attribute, nor in any that it calls.
constexpr char kNoMergeAttribute[] = "hipimage-no-merge";

// The optimised functions that have sample loads, a GPU that can merge them, and no ban on it.
std::vector<llvm::Function*> functions_to_merge_in(llvm::Module& module);

}  // namespace hipimage::compiler
