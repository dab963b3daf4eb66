#include "passes/pipeline.hpp"

#include "passes/pass_context.hpp"
#include "passes/support/llvm_version.hpp"
#include "passes/support/operations.hpp"

namespace hipimage::compiler {

llvm::ArrayRef<Pass> all_passes() {
  static constexpr Pass kPasses[] = {
#define HIPIMAGE_PASS(stage, name, function) {Stage::stage, "hipimage-" name, function},
#include "passes/passes.def"
  };
  return kPasses;
}

std::vector<Pass> passes_of(Stage stage) {
  std::vector<Pass> passes;
  for (const Pass& pass : all_passes()) {
    if (pass.stage == stage) passes.push_back(pass);
  }
  return passes;
}

bool run_passes(llvm::ArrayRef<Pass> passes, llvm::Module& module, const Options& options) {
  if (!triple_of(module).isAMDGCN()) return false;
  PassContext context(module, options);
  bool changed = false;
  for (const Pass& pass : passes) {
    changed |= pass.run(context);
    context.end_pass();
    if (context.has_failed()) {
      // clang carries on after an error, and each operation left would then blame the plugin.
      discard_operations(module);
      return true;
    }
  }
  return changed;
}

}  // namespace hipimage::compiler
