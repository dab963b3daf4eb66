// Keeps LLVM 21 from reading the wrong half of a register on gfx11.
// Needs:  the header's functions not yet inlined.
// Leaves: the target feature real-true16 off in all of a module that uses hipimage.
//
// With that feature, v_fma_mix can lose the bit that selects an operand's upper half.

#include "passes/pass_context.hpp"
#include "passes/support/llvm_version.hpp"
#include "passes/support/target.hpp"

namespace hipimage::compiler {

bool guard_mixed_precision(PassContext& context) {
  const auto is_ours = [](const llvm::Function& function) {
    return function.getName().contains("hipimage");
  };
  if (!kLlvmLosesUpperHalves || llvm::none_of(context.module(), is_ours)) return false;

  bool changed = false;
  for (llvm::Function& function : context.module()) {
    if (!function.isDeclaration() && starts_with(gpu_of(function), "gfx11")) {
      changed |= add_target_feature(function, "-real-true16");
    }
  }
  return changed;
}

}  // namespace hipimage::compiler
