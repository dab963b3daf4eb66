// Follows the image, sampler or counter of each operation back to a kernel argument or a constant.
//
// It works on a copy of the unoptimised kernel that holds summaries of its callees, so the answers
// do not depend on the optimisation level. A handle that is chosen at run time, comes from memory,
// or is used in another file stays untraced, which only means that the table says less.
#pragma once

#include "passes/analysis/kernel_resources.hpp"
#include "passes/analysis/summaries.hpp"
#include "passes/support/call_graph.hpp"
#include "passes/support/operations.hpp"

namespace hipimage::compiler {

// The functions that reach an operation about which the table has something to say.
FunctionSet functions_worth_tracing(const llvm::Module& module);

// Is told the indices of an operation's image or counter and of its sampler, if they are traced.
using TraceObserver = llvm::function_ref<void(const Operation&, std::optional<abi::u32> resource,
                                              std::optional<abi::u32> sampler)>;

// Adds inline samplers, sampling records and usage bits to the resources of the arguments.
void trace_resources(llvm::Function& kernel, KernelResources& resources, Summaries& summaries,
                     TraceObserver observer = nullptr);

}  // namespace hipimage::compiler
