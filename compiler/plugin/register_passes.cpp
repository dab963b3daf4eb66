// Places the passes in clang's, lld's and opt's pipelines.

#include <llvm/Passes/PassBuilder.h>

#include "passes/pipeline.hpp"
#include "passes/support/markers.hpp"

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

// The middle stage, and then the optimiser on the functions that it changed.
class MiddleStage : public llvm::PassInfoMixin<MiddleStage> {
 public:
  explicit MiddleStage(llvm::FunctionPassManager optimiser) : optimiser_(std::move(optimiser)) {}

  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager& analyses) {
    const std::vector<llvm::Function*> functions = functions_with_hints(module);
    if (!run_passes(passes_of(Stage::Middle), module, Options())) {
      return llvm::PreservedAnalyses::all();
    }
    analyses.invalidate(module, llvm::PreservedAnalyses::none());
    llvm::FunctionAnalysisManager& function_analyses =
        analyses.getResult<llvm::FunctionAnalysisManagerModuleProxy>(module).getManager();
    for (llvm::Function* function : functions) optimiser_.run(*function, function_analyses);
    return llvm::PreservedAnalyses::none();
  }

  static llvm::StringRef name() { return "hipimage"; }
  static bool isRequired() { return true; }

 private:
  llvm::FunctionPassManager optimiser_;
};

std::vector<Pass> passes_named(llvm::StringRef name) {
  if (name == "hipimage-early") return passes_of(Stage::Early);
  if (name == "hipimage-middle") return passes_of(Stage::Middle);
  if (name == "hipimage-late") return passes_of(Stage::Late);
  for (const Pass& pass : all_passes()) {
    if (name == pass.name) return {pass};
  }
  return {};
}

}  // namespace

extern "C" __attribute__((visibility("default"))) void hipimage_register_passes(
    llvm::PassBuilder& builder) {
  // What follows the level in a callback's parameters varies with the LLVM version.
  const auto add_early = [](llvm::ModulePassManager& manager, auto...) {
    manager.addPass(Passes(passes_of(Stage::Early)));
  };
  const auto add_rest = [&builder](llvm::ModulePassManager& manager, llvm::OptimizationLevel level,
                                   auto...) {
    manager.addPass(MiddleStage(
        level == llvm::OptimizationLevel::O0
            ? llvm::FunctionPassManager()
            : builder.buildFunctionSimplificationPipeline(level, llvm::ThinOrFullLTOPhase::None)));
    manager.addPass(Passes(passes_of(Stage::Late)));
  };
  builder.registerPipelineStartEPCallback(add_early);
  builder.registerOptimizerLastEPCallback(add_rest);
  builder.registerFullLinkTimeOptimizationLastEPCallback(add_rest);
  builder.registerPipelineParsingCallback([](llvm::StringRef name, llvm::ModulePassManager& manager,
                                             llvm::ArrayRef<llvm::PassBuilder::PipelineElement>) {
    std::vector<Pass> passes = passes_named(name);
    if (passes.empty()) return false;
    manager.addPass(Passes(std::move(passes)));
    return true;
  });
}

}  // namespace hipimage::compiler
