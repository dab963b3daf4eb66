// Cuts a flat copy of a function down to what tracing can learn from it. The result never runs.
//
// It keeps the traced operations, what their handles and the branches around them
// are computed from, and what a caller may see: the result, and writes that may reach a stack slot.
//   x = sample(image, sampler, at * 2); return x * x   =>   sample(image, sampler); return unknown
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace hipimage::compiler {

void slice_for_tracing(llvm::Function& copy);

// An address about whose contents LLVM can conclude nothing.
llvm::Constant* nowhere(llvm::Type* pointer_type);

// A value that equals no other, and never folds to a constant.
llvm::Value* emit_unknown(llvm::IRBuilder<>& builder, llvm::Type* type);

inline bool may_hold_pointer(const llvm::Value* value) {
  return !llvm::isa<llvm::Constant>(value) &&
         (value->getType()->isPtrOrPtrVectorTy() || value->getType()->isAggregateType());
}

}  // namespace hipimage::compiler
