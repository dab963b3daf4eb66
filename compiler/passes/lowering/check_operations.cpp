// check_operations refuses operations that cannot be lowered, before any pass reads their operands.
// verify_lowered refuses those that are left at the end, as when linked in from a file built
// without the plugin, and constant arguments that the optimiser has shown to be invalid. Leaves:
// the module unchanged, or an error at each kernel that reaches such an operation.

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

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
  if (culprits.empty()) return;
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

bool awaits_constant_folding(const llvm::Function& function) {
  return llvm::any_of(llvm::instructions(function), [](const llvm::Instruction& instruction) {
    const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    return call != nullptr && call->getIntrinsicID() == llvm::Intrinsic::is_constant;
  });
}

// The header calls a function with an error attribute where __builtin_constant_p finds a bad value.
// The back end would report it at our header's line, or without a source file at none.
bool report_bad_constants(PassContext& context, llvm::Function& marker) {
  llvm::StringRef problem = marker.getFnAttribute("dontcall-error").getValueAsString();
  if (operation_kind(marker) || !problem.consume_front("hipimage: ")) return false;
  FunctionSet culprits;
  for (llvm::User* user : llvm::make_early_inc_range(marker.users())) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(user);
    if (call == nullptr || !call->use_empty() || awaits_constant_folding(*call->getFunction())) {
      continue;
    }
    culprits.insert(call->getFunction());
    call->eraseFromParent();
  }
  report_at_callers(context, culprits, "has a bad constant: " + problem);
  return !culprits.empty();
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
  bool changed = false;
  for (llvm::Function& function : context.module()) {
    changed |= report_bad_constants(context, function);
  }
  return changed;
}

}  // namespace hipimage::compiler
