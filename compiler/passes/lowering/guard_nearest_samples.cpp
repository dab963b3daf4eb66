// Gives code for gfx11-generic the workaround that some members of that family need.
// Leaves: the target feature point-sample-accel on every function that has an image instruction or
//         may come to have one by inlining.
//
// On gfx1150 to gfx1152 a nearest sample may overtake an earlier one to the same register. With the
// feature LLVM waits between them, which is harmless on the other members.

#include "passes/pass_context.hpp"
#include "passes/support/image_calls.hpp"
#include "passes/support/llvm_version.hpp"
#include "passes/support/target.hpp"

namespace hipimage::compiler {

bool guard_nearest_samples(PassContext& context) {
  const auto is_generic = [](const llvm::Function& function) {
    return !function.isDeclaration() && gpu_of(function) == "gfx11-generic";
  };
  if (!kLlvmOrdersNearestSamples || llvm::none_of(context.module(), is_generic)) return false;
  const FunctionSet exposed =
      functions_reaching(context.module(), [](const llvm::Function& function) {
        return image_call_kind(function) != ImageCall::None || hides_code(function);
      });

  bool changed = false;
  for (llvm::Function& function : context.module()) {
    if (is_generic(function) && exposed.contains(&function)) {
      changed |= add_target_feature(function, "+point-sample-accel");
    }
  }
  return changed;
}

}  // namespace hipimage::compiler
