// check_operations refuses operations that cannot be lowered, before any pass reads their operands.
// verify_lowered refuses any that are left at the end, as when linked in from a file built without
// us. Leaves: the module unchanged, or an error at each kernel that reaches such an operation.

#include "passes/lowering/image_instruction.hpp"
#include "passes/pass_context.hpp"
#include "passes/support/llvm_version.hpp"
#include "passes/support/operations.hpp"
#include "passes/support/target.hpp"

namespace hipimage::compiler {
namespace {

// Blames the kernels that reach the culprits, since the culprits themselves are in our header.
void report_at_callers(PassContext& context, const FunctionSet& culprits,
                       const llvm::Twine& problem) {
  const FunctionSet affected = functions_reaching(
      context.module(),
      [&](const llvm::Function& function) { return culprits.contains(&function); });
  for (const llvm::Function& function : context.module()) {
    if (affected.contains(&function) && (is_kernel(function) || function.use_empty())) {
      context.error(function, problem);
    }
  }
  // Functions that are reached only through pointers.
  for (const llvm::Function& function : context.module()) {
    if (affected.contains(&function) && !context.has_failed()) context.error(function, problem);
  }
}

}  // namespace

bool check_operations(PassContext& context) {
  FunctionSet malformed;
  FunctionSet unsupported;
  for (const llvm::Function& function : context.module()) {
    if (starts_with(function.getName(), "hipimage.") && !operation_kind(function)) {
      malformed.insert(&function);
    }
  }
  for (const Operation& operation : operations_in(context.module())) {
    const llvm::Function* function = operation.call().getFunction();
    if (!operation.is_well_formed() || !has_instruction(operation)) {
      malformed.insert(function);
    } else if (operation.has(Operand::Image) && target_of(*function) == nullptr) {
      unsupported.insert(function);
    }
  }

  if (!malformed.empty()) {
    report_at_callers(context, malformed,
                      "uses an image operation that this plugin does not know. Use the headers "
                      "and the plugin of one hipimage version");
  } else if (!unsupported.empty()) {
    report_at_callers(context, unsupported,
                      "uses images, which are not supported on " + gpu_of(**unsupported.begin()) +
                          ". Build it for a gfx10.3, gfx11 or gfx12 GPU, such as "
                          "--offload-arch=gfx1030");
  }
  return false;
}

bool verify_lowered(PassContext& context) {
  FunctionSet left;
  for (const Operation& operation : operations_in(context.module())) {
    left.insert(operation.call().getFunction());
  }
  report_at_callers(context, left,
                    "has an image operation that was never lowered. Compile every file that uses "
                    "images with the hipimage plugin");
  return false;
}

}  // namespace hipimage::compiler
