#include "passes/pass_context.hpp"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DiagnosticInfo.h>

#include "passes/analysis/trace_resources.hpp"

namespace hipimage::compiler {

std::string source_name(const llvm::Function& function) {
  std::string symbol = function.getName().str();
  llvm::ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(symbol.c_str()) || !demangler.isFunction()) return symbol;
  const auto take = [](char* text) {
    std::string copy = text != nullptr ? text : "";
    std::free(text);
    return copy;
  };
  const std::string scope = take(demangler.getFunctionDeclContextName(nullptr, nullptr));
  const std::string name = take(demangler.getFunctionBaseName(nullptr, nullptr));
  return scope.empty() ? name : scope + "::" + name;
}

void PassContext::error(const llvm::Function& function, const llvm::Twine& problem) {
  has_failed_ = true;
  const std::string text =
      (llvm::Twine("hipimage: ") + (is_kernel(function) ? "kernel" : "function") + " `" +
       source_name(function) + "` " + problem)
          .str();
  const llvm::Twine message(text);
  module_.getContext().diagnose(llvm::DiagnosticInfoUnsupported(
      function, message, llvm::DiagnosticLocation(function.getSubprogram())));
}

void PassContext::error_at_callers(const FunctionSet& culprits, const llvm::Twine& problem) {
  if (culprits.empty()) return;
  const FunctionSet affected = functions_reaching(
      module_, [&](const llvm::Function& function) { return culprits.contains(&function); });
  for (const llvm::Function& function : module_) {
    if (affected.contains(&function) && (is_kernel(function) || function.use_empty())) {
      error(function, problem);
    }
  }
  // Functions that are reached only through pointers.
  for (const llvm::Function& function : module_) {
    if (affected.contains(&function) && !has_failed_) error(function, problem);
  }
}

const KernelResources& PassContext::resources(llvm::Function& kernel) {
  const auto [entry, is_new] = resources_.try_emplace(&kernel);
  if (is_new) {
    entry->second = argument_resources(kernel);
    if (!worth_tracing_) worth_tracing_ = functions_worth_tracing(module_);
    if (!summaries_) summaries_.emplace();
    if (worth_tracing_->contains(&kernel)) trace_resources(kernel, entry->second, *summaries_);
  }
  return entry->second;
}

}  // namespace hipimage::compiler
