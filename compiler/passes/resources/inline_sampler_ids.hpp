// Gives Sampler::id() the IDs of inline samplers. Those depend on the kernel, so a function that
// kernels share cannot hold them.
#pragma once

#include "passes/pass_context.hpp"

namespace hipimage::compiler {

// `askers` are the functions that reach Sampler::id(). The kernel must not have been traced yet.
void assign_inline_sampler_ids(PassContext& context, llvm::Function& kernel,
                               const FunctionSet& askers);

}  // namespace hipimage::compiler
