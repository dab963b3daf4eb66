// Which functions can reach which, by direct calls.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/Function.h>

#include <vector>

namespace hipimage::compiler {

using FunctionSet = llvm::SmallPtrSet<const llvm::Function*, 16>;
using FunctionPredicate = llvm::function_ref<bool(const llvm::Function&)>;

bool is_kernel(const llvm::Function& function);

// The kernels that the module defines.
std::vector<llvm::Function*> kernels_of(llvm::Module& module);

// The functions that satisfy `is_target`, and all that call one, however indirectly.
FunctionSet functions_reaching(const llvm::Module& module, FunctionPredicate is_target);

// The functions that satisfy `is_root`, and all that one of them calls, however indirectly.
FunctionSet functions_reached_from(const llvm::Module& module, FunctionPredicate is_root);

// Whether the function stands for code that is not in view: it is defined in another file, may be
// replaced at link time, or calls through a pointer. Device libraries and our operations are known.
bool hides_code(const llvm::Function& function);

// ROCm's maths and kernel libraries, and the body of assert.
bool is_device_library(const llvm::Function& function);

}  // namespace hipimage::compiler
