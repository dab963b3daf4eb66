// Builds the update of a counter, in which a wave's lanes share one atomic instruction.
#pragma once

#include "passes/support/operations.hpp"

namespace hipimage::compiler {

// Inserts it before the operation, splitting its block, and gives the operation's result.
llvm::Value* emit_counter_update(const Operation& operation);

}  // namespace hipimage::compiler
