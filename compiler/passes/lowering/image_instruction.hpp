// Builds the texture unit's instruction for one abstract operation.
#pragma once

#include "passes/support/operations.hpp"
#include "passes/support/target.hpp"

namespace hipimage::compiler {

// Whether the hardware has this operation for the handle's shape.
bool has_instruction(const Operation& operation);

// Inserts the instruction before the operation and gives it. It has the operation's result type,
// or four halves if the handle's values are halves.
llvm::CallInst* emit_instruction(const Operation& operation, const Target& target);

}  // namespace hipimage::compiler
