// Places the passes in clang's, lld's and opt's pipelines.

#include <llvm/Passes/PassBuilder.h>

#include "passes/pipeline.hpp"

namespace hipimage::compiler {
namespace {

class Passes : public llvm::PassInfoMixin<Passes> {
 public:
  explicit Passes(std::vector<Pass> passes) : passes_(std::move(passes)) {}

  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) const {
    return run_passes(passes_, module, Options()) ? llvm::PreservedAnalyses::none()
                                                  : llvm::PreservedAnalyses::all();
  }

  static llvm::StringRef name() { return "hipimage"; }
  static bool isRequired() { return true; }  // at -O0 too

 private:
  std::vector<Pass> passes_;
};

std::vector<Pass> passes_named(llvm::StringRef name) {
  if (name == "hipimage-early") return passes_of(Stage::Early);
  if (name == "hipimage-late") return passes_of(Stage::Late);
  for (const Pass& pass : all_passes()) {
    if (name == pass.name) return {pass};
  }
  return {};
}

// What follows the pass manager in a callback's parameters varies with the LLVM version.
auto add_stage(Stage stage) {
  return [stage](llvm::ModulePassManager& manager, auto...) {
    manager.addPass(Passes(passes_of(stage)));
  };
}

}  // namespace

extern "C" __attribute__((visibility("default"))) void hipimage_register_passes(
    llvm::PassBuilder& builder) {
  builder.registerPipelineStartEPCallback(add_stage(Stage::Early));
  builder.registerOptimizerLastEPCallback(add_stage(Stage::Late));
  builder.registerFullLinkTimeOptimizationLastEPCallback(add_stage(Stage::Late));
  builder.registerPipelineParsingCallback([](llvm::StringRef name, llvm::ModulePassManager& manager,
                                             llvm::ArrayRef<llvm::PassBuilder::PipelineElement>) {
    std::vector<Pass> passes = passes_named(name);
    if (passes.empty()) return false;
    manager.addPass(Passes(std::move(passes)));
    return true;
  });
}

}  // namespace hipimage::compiler
