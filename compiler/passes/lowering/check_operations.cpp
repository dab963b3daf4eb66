// drop_fallbacks removes the bodies that the header gives some operations for use without a plugin.
// check_operations refuses operations that cannot be lowered, before any pass reads their operands.
// verify_lowered refuses those that are left at the end, as when linked in from a file built
// without the plugin, and constant arguments that the optimiser has shown to be invalid.
// Leaves: from the two checks, the module unchanged, or an error at each kernel that reaches such
//         an operation.

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "passes/lowering/image_instruction.hpp"
#include "passes/pass_context.hpp"
#include "passes/support/llvm_version.hpp"
#include "passes/support/operations.hpp"
#include "passes/support/target.hpp"

namespace hipimage::compiler {
namespace {

// The header refuses these in source, so they come from IR that was written some other way.
bool has_wrong_access(const Operation& operation) {
  if (!operation.has(Operand::Image)) return false;
  const abi::Kind kind = operation.type().kind;
  switch (operation.kind()) {
    case OperationKind::Store:
      return kind == abi::Kind::ReadImage;
    case OperationKind::Atomic:
    case OperationKind::NoteAtomic:
      return kind != abi::Kind::ReadWriteImage;
    default:
      return operation.has(Operand::Sampler) ? kind != abi::Kind::ReadImage
                                             : kind == abi::Kind::WriteImage;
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
  context.error_at_callers(culprits, "has a bad constant: " + problem);
  return !culprits.empty();
}

}  // namespace

bool drop_fallbacks(PassContext& context) {
  bool changed = false;
  for (llvm::Function& function : context.module()) {
    if (!operation_kind(function) || function.isDeclaration()) continue;
    function.deleteBody();
    function.setComdat(nullptr);
    changed = true;
  }
  return changed;
}

bool check_operations(PassContext& context) {
  FunctionSet malformed;
  FunctionSet unsupported;
  FunctionSet misused;
  for (const llvm::Function& function : context.module()) {
    if (starts_with(function.getName(), "hipimage.") && !operation_kind(function)) {
      malformed.insert(&function);
    }
  }
  for (const Operation& operation : operations_in(context.module())) {
    const llvm::Function* function = operation.call().getFunction();
    if (!operation.is_well_formed() || !has_instruction(operation)) {
      malformed.insert(function);
    } else if (has_wrong_access(operation)) {
      misused.insert(function);
    } else if (operation.has(Operand::Image) && !operation.is_note() &&
               target_of(*function) == nullptr) {
      unsupported.insert(function);
    }
  }

  if (!malformed.empty()) {
    context.error_at_callers(
        malformed,
        "uses an image operation that this plugin does not know. Use the headers "
        "and the plugin of one hipimage version");
  } else if (!misused.empty()) {
    context.error_at_callers(misused,
                             "uses an image in a way that its access rules out. Sampling needs "
                             "Access::Read, a store Write or ReadWrite, and an atomic ReadWrite");
  } else if (!unsupported.empty()) {
    context.error_at_callers(
        unsupported, "uses images, which are not supported on " + gpu_of(**unsupported.begin()) +
                         ". Build it for a gfx10.3, gfx11 or gfx12 GPU, such as "
                         "--offload-arch=gfx1030. In HIP, though not in OpenCL C, gfx90a, gfx942, "
                         "gfx950 and gfx1250 work too");
  }
  return false;
}

bool verify_lowered(PassContext& context) {
  FunctionSet left;
  for (const Operation& operation : operations_in(context.module())) {
    left.insert(operation.call().getFunction());
  }
  context.error_at_callers(
      left,
      "has an image operation that was never lowered. Compile every file that uses "
      "images with the hipimage plugin");
  bool changed = false;
  for (llvm::Function& function : context.module()) {
    changed |= report_bad_constants(context, function);
  }
  return changed;
}

}  // namespace hipimage::compiler
