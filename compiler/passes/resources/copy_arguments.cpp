// Gives an NVIDIA kernel the form of an AMD one, which copies its struct arguments on entry.
// Needs:  the IR as clang wrote it, where a kernel may write to an argument in place. Its back end
//         then copies all of that argument to local memory, as it does if the address escapes.
// Leaves: each argument that holds handles read by that copy alone, and marked as constant. IDs go
//         into the copy; the optimiser dissolves it, or reads the argument in its stead.
//   use(&argument)   =>   copy = argument; use(&copy)

#include <llvm/IR/IRBuilder.h>

#include "passes/pass_context.hpp"

namespace hipimage::compiler {
namespace {

void copy_on_entry(llvm::Argument& argument, uint64_t bytes) {
  llvm::IRBuilder<> builder(&*argument.getParent()->getEntryBlock().getFirstInsertionPt());
  llvm::AllocaInst* copy = builder.CreateAlloca(argument.getParamByValType());
  copy->setAlignment(argument.getParamAlign().value_or(copy->getAlign()));
  argument.replaceAllUsesWith(copy);
  builder.CreateMemCpy(copy, copy->getAlign(), &argument, copy->getAlign(), bytes);
  argument.addAttr(llvm::Attribute::ReadOnly);
  argument.addAttr(llvm::Attribute::NoAlias);
  argument.addAttr(llvm::Attribute::get(argument.getContext(), "nvvm.grid_constant"));
}

}  // namespace

bool copy_arguments(PassContext& context) {
  bool changed = false;
  for (llvm::Function* kernel : kernels_of(context.module())) {
    if (kernel->hasFnAttribute(kBoundAttribute)) continue;
    const KernelResources signature = argument_resources(*kernel);
    for (llvm::Argument& argument : kernel->args()) {
      const bool holds_handles =
          llvm::any_of(signature.resources, [&](const abi::ResourceRecord& resource) {
            return resource.argument == argument.getArgNo() && !is_buffer(resource);
          });
      if (!holds_handles || !argument.hasByValAttr()) continue;
      copy_on_entry(argument, signature.arguments[argument.getArgNo()].size);
      changed = true;
    }
  }
  return changed;
}

}  // namespace hipimage::compiler
