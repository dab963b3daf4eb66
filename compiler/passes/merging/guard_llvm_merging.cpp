// Keeps LLVM's own sample merging, which ignores channel masks and status words, off our code.
// Leaves: the target feature msaa-load-dst-sel-bug on every function that has a sample load or may
//         come to have one by inlining. LLVM's pass skips such functions, and nothing else reads
//         the feature.
//
// That pass runs in the back end, so under -fgpu-rdc it runs in lld, where no plugin is loaded and
// more is inlined and unrolled. Only the IR can speak for us there. Callers are marked too, since
// LLVM does not inline a function into one with fewer features.

#include "passes/pass_context.hpp"
#include "passes/support/intrinsics.hpp"
#include "passes/support/llvm_version.hpp"
#include "passes/support/target.hpp"

namespace hipimage::compiler {

bool guard_llvm_merging(PassContext& context) {
  if (!kLlvmMergesSamples) return false;
  const FunctionSet exposed =
      functions_reaching(context.module(), [](const llvm::Function& function) {
        return is_sample_load(function) || hides_code(function);
      });

  bool changed = false;
  for (llvm::Function& function : context.module()) {
    if (function.isDeclaration() || !exposed.contains(&function)) continue;
    const Target* target = target_of(function);
    if (target == nullptr || target->merging != SampleMerging::Always) continue;
    changed |= add_target_feature(function, "+msaa-load-dst-sel-bug");
  }
  return changed;
}

}  // namespace hipimage::compiler
