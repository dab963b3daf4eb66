#include "passes/analysis/merging_scope.hpp"

#include <llvm/IR/InstIterator.h>

#include "passes/support/call_graph.hpp"
#include "passes/support/intrinsics.hpp"
#include "passes/support/markers.hpp"
#include "passes/support/target.hpp"

namespace hipimage::compiler {

bool gpu_merges_in(const llvm::Function& function) {
  const Target* target = target_of(function);
  if (target == nullptr || target->merging == SampleMerging::None) return false;
  return target->merging == SampleMerging::Always ||
         function.hasFnAttribute(kMergeOnRequestAttribute);
}

std::vector<llvm::Function*> functions_to_merge_in(llvm::Module& module) {
  const FunctionSet loading = functions_reaching(module, is_sample_load);
  const FunctionSet banned = functions_reached_from(module, [](const llvm::Function& function) {
    return function.hasFnAttribute(kNoMergeAttribute);
  });

  std::vector<llvm::Function*> functions;
  for (llvm::Function& function : module) {
    if (function.isDeclaration() || banned.contains(&function) || function.hasOptNone()) continue;
    if ((loading.contains(&function) && gpu_merges_in(function)) ||
        llvm::any_of(llvm::instructions(function), SampleRead::of)) {
      functions.push_back(&function);
    }
  }
  return functions;
}

}  // namespace hipimage::compiler
