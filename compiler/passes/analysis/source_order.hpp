// The order of a flat copy's operations in the source, by which inline samplers are numbered.
// Inlining and simplifying move blocks, so each operation carries its place as metadata.
#pragma once

#include <llvm/IR/InstrTypes.h>

#include <vector>

#include "passes/support/operations.hpp"

namespace hipimage::compiler {

// Numbers the calls of a function that has not been changed yet.
void mark_source_order(llvm::Function& copy);

// The operations of `summary` take the place of the call, which stays if it cannot be inlined.
void inline_in_source_order(llvm::CallBase& call, llvm::Function& summary);

// Also numbers them from 0, as inlining needs.
std::vector<Operation> operations_in_source_order(llvm::Function& copy);

}  // namespace hipimage::compiler
