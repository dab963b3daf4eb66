// Makes id() give each image, sampler and counter its number within the kernel.
// Needs:  the IR as clang wrote it, where a kernel starts by copying each struct argument.
// Leaves: the ID stored in the kernel's copy of each handle, from where it travels with the handle
//         and folds like any constant. A kernel that cannot reach id() is left as it is, so that
//         LLVM can still read its handles straight from the argument block.
//   copy = argument   =>   copy = argument; copy.id = 2

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

#include <cstddef>

#include "passes/pass_context.hpp"
#include "passes/resources/inline_sampler_ids.hpp"
#include "passes/support/operations.hpp"

namespace hipimage::compiler {
namespace {

std::optional<size_t> id_offset_in(abi::Kind kind) {
  switch (kind) {
    case abi::Kind::ReadImage:
    case abi::Kind::WriteImage:
    case abi::Kind::ReadWriteImage:
      return offsetof(abi::ImageWords, id);
    case abi::Kind::Sampler:
      return offsetof(abi::SamplerWords, id);
    case abi::Kind::Counter:
      return offsetof(abi::CounterWords, id);
    default:
      return std::nullopt;
  }
}

bool store_id(PassContext& context, llvm::Function& kernel, const abi::ResourceRecord& resource,
              const abi::ArgumentRecord& argument, size_t id_offset) {
  llvm::Argument* source = kernel.getArg(resource.argument);
  for (llvm::User* user : source->users()) {
    auto* copy = llvm::dyn_cast<llvm::MemCpyInst>(user);
    const auto* length = copy ? llvm::dyn_cast<llvm::ConstantInt>(copy->getLength()) : nullptr;
    if (length == nullptr || !length->equalsInt(argument.size)) {
      context.error(kernel,
                    "was optimised before its IDs were assigned. Give the plugin to the compiler "
                    "that reads the source");
      return false;
    }
    llvm::IRBuilder<> builder(copy->getNextNode());
    const size_t offset = resource.offset - argument.offset + id_offset;
    llvm::StoreInst* store = builder.CreateAlignedStore(
        builder.getInt32(resource.id),
        builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), copy->getRawDest(), offset),
        llvm::commonAlignment(copy->getDestAlign().valueOrOne(), offset));
    store->setMetadata(kIdStoreMetadata, llvm::MDNode::get(kernel.getContext(), {}));
  }
  return true;
}

void assign_ids_in(PassContext& context, llvm::Function& kernel) {
  const KernelResources& resources = context.resources(kernel);
  for (const abi::ResourceRecord& resource : resources.resources) {
    const std::optional<size_t> id_offset = id_offset_in(abi::unpack(resource.type).kind);
    if (!id_offset || resource.argument == abi::kNoArgument) continue;
    if (!store_id(context, kernel, resource, resources.arguments[resource.argument], *id_offset)) {
      return;
    }
  }
}

// At -O0 nothing else would, and LLVM 19's back end crashes on a local function that has no caller.
void erase_unused(llvm::Module& module, const FunctionSet& candidates) {
  for (bool erased = !candidates.empty(); erased;) {
    erased = false;
    for (llvm::Function& function : llvm::make_early_inc_range(module)) {
      if (candidates.contains(&function) && !is_kernel(function) &&
          function.isDiscardableIfUnused() && function.use_empty()) {
        function.eraseFromParent();
        erased = true;
      }
    }
  }
}

}  // namespace

bool assign_ids(PassContext& context) {
  llvm::Module& module = context.module();
  const FunctionSet ask_samplers = functions_reaching(module, [](const llvm::Function& function) {
    return operation_kind(function) == OperationKind::SamplerId;
  });
  const FunctionSet may_ask = functions_reaching(module, [](const llvm::Function& function) {
    return operation_kind(function) == OperationKind::ImageId || hides_code(function);
  });

  bool changed = false;
  for (llvm::Function* kernel : kernels_of(module)) {
    // OpenCL C has no id(), and its kernels make no copies to hold one.
    if (kernel->hasFnAttribute(kBoundAttribute) || kernel->hasMetadata("kernel_arg_type")) continue;
    if (ask_samplers.contains(kernel)) {
      assign_inline_sampler_ids(context, *kernel, ask_samplers);
    } else if (!may_ask.contains(kernel)) {
      continue;
    }
    assign_ids_in(context, *kernel);
    changed = true;
  }
  if (changed) erase_unused(module, ask_samplers);
  return changed;
}

}  // namespace hipimage::compiler
