// Follows the image and sampler of each operation back to a kernel argument or a constant.
//
// It works on a flattened copy of the unoptimised kernel, so the answers do not depend on the
// optimisation level. A handle that is chosen at run time, comes from memory, or is used in another
// file stays untraced, which only means that the table says less.
#pragma once

#include "passes/resources/kernel_resources.hpp"
#include "passes/support/call_graph.hpp"

namespace hipimage::compiler {

// The functions that reach an operation about which the table has something to say.
FunctionSet functions_worth_tracing(const llvm::Module& module);

// Adds inline samplers, sampling records and usage bits to the resources of the arguments.
void trace_resources(llvm::Function& kernel, KernelResources& resources);

}  // namespace hipimage::compiler
