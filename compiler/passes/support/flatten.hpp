// Brings the values that a kernel keeps in stack slots and passes to helpers into plain view.
#pragma once

#include <llvm/IR/Function.h>

#include "passes/support/call_graph.hpp"

namespace hipimage::compiler {

// Inlines the calls to functions that satisfy `wanted`, and those that this uncovers. It skips
// recursion, and stops when the function has grown very large.
void inline_calls(llvm::Function& function, FunctionPredicate wanted);

// One sweep that folds constants and constant branches. Gives whether anything changed.
bool fold_constants(llvm::Function& function);

// Turns stack slots into registers and folds constants, the same at every optimisation level.
void promote_and_fold(llvm::Function& function);

}  // namespace hipimage::compiler
