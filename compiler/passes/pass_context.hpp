// What the passes of one run share: the module, the options, errors, and analysis results.
#pragma once

#include <llvm/ADT/Twine.h>
#include <llvm/IR/Module.h>

#include <map>
#include <optional>

#include "passes/analysis/kernel_resources.hpp"
#include "passes/analysis/summaries.hpp"
#include "passes/pipeline.hpp"
#include "passes/support/call_graph.hpp"

namespace hipimage::compiler {

// The qualified name, without parameters or template arguments.
std::string source_name(const llvm::Function& function);

class PassContext {
 public:
  PassContext(llvm::Module& module, const Options& options) : module_(module), options_(options) {}

  llvm::Module& module() const { return module_; }
  const Options& options() const { return options_; }

  // Reports "hipimage: kernel `name` <problem>" at the function's place in the source.
  void error(const llvm::Function& function, const llvm::Twine& problem);
  // Blames the kernels that reach the culprits, since those may be in our header.
  void error_at_callers(const FunctionSet& culprits, const llvm::Twine& problem);
  bool has_failed() const { return has_failed_; }

  // Computed on first use. It needs the abstract operations, so it is for passes before lowering.
  const KernelResources& resources(llvm::Function& kernel);

  // Removes from the module the summaries that the analyses made.
  void end_pass() { summaries_.reset(); }

 private:
  llvm::Module& module_;
  const Options& options_;
  bool has_failed_ = false;
  std::optional<FunctionSet> worth_tracing_;
  std::optional<Summaries> summaries_;
  std::map<const llvm::Function*, KernelResources> resources_;
};

}  // namespace hipimage::compiler
