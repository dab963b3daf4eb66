// Replaces each abstract operation with the GPU's image instruction.
// Needs:  operations checked, IDs assigned.
// Leaves: no abstract operation. Reads through a Read handle are marked invariant.
//   hipimage.load(type, image, p, s)   =>   llvm.amdgcn.image.load.2dmsaa(0xf, p.x, p.y, s, image)
//
// It runs before LLVM's optimiser, which knows the intrinsics: that narrows their channel masks,
// folds and hoists the sampler arithmetic, and sees that the kernel needs no hidden arguments.

#include <llvm/IR/InlineAsm.h>

#include <hipimage/format.hpp>

#include "passes/analysis/merging_scope.hpp"
#include "passes/lowering/counter_update.hpp"
#include "passes/lowering/image_instruction.hpp"
#include "passes/pass_context.hpp"
#include "passes/support/intrinsics.hpp"
#include "passes/support/markers.hpp"

namespace hipimage::compiler {
namespace {

// The host gives a handle with an exact format no swizzled view, and its value has only the
// format's channels.
bool is_unswizzled(abi::ResourceType type) {
  return type.format != 0 && format_info(Format(type.format)).order != ChannelOrder::Bgra;
}

// LLVM forgets that a level query is convergent, and would move it under a branch, where the
// neighbouring lanes lack their coordinates. It moves no convergent use of the result.
llvm::Value* pin_result(llvm::CallInst& query, llvm::Instruction& before) {
  llvm::IRBuilder<> builder(&before);
  llvm::Type* real = builder.getFloatTy();
  auto* identity = llvm::InlineAsm::get(llvm::FunctionType::get(real, {real}, false), "", "=v,0",
                                        /*hasSideEffects=*/false);
  llvm::Value* result = llvm::Constant::getNullValue(query.getType());
  for (const uint64_t element : {0, 1}) {
    llvm::CallInst* pinned =
        builder.CreateCall(identity, {builder.CreateExtractElement(&query, element)});
    pinned->setConvergent();
    pinned->setDoesNotAccessMemory();
    pinned->setDoesNotThrow();
    pinned->addFnAttr(llvm::Attribute::WillReturn);
    result = builder.CreateInsertElement(result, pinned, element);
  }
  return result;
}

}  // namespace

bool lower_operations(PassContext& context) {
  const std::vector<Operation> operations = operations_in(context.module());
  for (const Operation& operation : operations) {
    llvm::CallInst& call = operation.call();
    if (operation.is_note()) continue;
    if (operation.has(Operand::Id)) {
      call.replaceAllUsesWith(operation[Operand::Id]);
      continue;
    }
    if (operation.is_marker()) {
      call.replaceAllUsesWith(emit_marker(operation));
      continue;
    }
    if (operation.kind() == OperationKind::Count) {
      call.replaceAllUsesWith(emit_counter_update(operation));
      continue;
    }
    llvm::CallInst* instruction = emit_instruction(operation, *target_of(*call.getFunction()));
    if (operation.kind() == OperationKind::QueryLod) {
      call.replaceAllUsesWith(pin_result(*instruction, call));
      continue;
    }
    if (operation.type().kind == abi::Kind::ReadImage && instruction->onlyReadsMemory()) {
      mark_invariant(*instruction);
    }
    if (call.getFunction()->hasFnAttribute(kMergeOnRequestAttribute) &&
        is_unswizzled(operation.type())) {
      instruction->setMetadata(kUnswizzledMetadata, llvm::MDNode::get(call.getContext(), {}));
    }
    // The header's narrowing to halves cancels this widening of a d16 result.
    call.replaceAllUsesWith(
        instruction->getType() == call.getType()
            ? instruction
            : llvm::IRBuilder<>(&call).CreateFPExt(instruction, call.getType()));
  }
  discard_operations(context.module());
  return !operations.empty();
}

}  // namespace hipimage::compiler
