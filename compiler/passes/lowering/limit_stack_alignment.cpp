// Keeps our descriptors from making a function realign its stack.
// Needs:  the header's functions inlined. Only unoptimised code keeps descriptors in stack slots.
// Leaves: no such slot aligned to more than the stack is.
//
// In a function that realigns, LLVM 15 saves registers at offsets from the old stack pointer, where
// its slots then overwrite them, return address included.

#include <llvm/IR/InstIterator.h>

#include "passes/pass_context.hpp"
#include "passes/support/image_calls.hpp"

namespace hipimage::compiler {

bool limit_stack_alignment(PassContext& context) {
  const llvm::Align stack_alignment(16);
  llvm::Type* descriptor =
      llvm::FixedVectorType::get(llvm::Type::getInt32Ty(context.module().getContext()), 8);
  bool changed = false;
  for (const auto& [function, calls] : image_calls_in(context.module())) {
    if (is_kernel(*function)) continue;
    for (llvm::Instruction& instruction : llvm::instructions(*function)) {
      auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
      if (slot == nullptr || slot->getAllocatedType() != descriptor ||
          slot->getAlign() <= stack_alignment) {
        continue;
      }
      slot->setAlignment(stack_alignment);
      changed = true;
    }
  }
  return changed;
}

}  // namespace hipimage::compiler
