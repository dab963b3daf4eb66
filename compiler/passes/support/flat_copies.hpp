// Copies of functions with their calls inlined and their stack slots promoted, for analysis.
//
// Each helper is flattened once, before it is inlined anywhere. That spares every kernel the work,
// and LLVM's promotion takes time in the square of the slots that one function has.
#pragma once

#include <llvm/IR/Function.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

namespace hipimage::compiler {

// The helpers' copies lie in the module for as long as this lives.
class FlatCopies {
 public:
  FlatCopies() = default;
  FlatCopies(const FlatCopies&) = delete;
  FlatCopies& operator=(const FlatCopies&) = delete;
  ~FlatCopies();

  // The caller erases the copy. Recursive calls and calls of the device libraries stay.
  llvm::Function& copy(llvm::Function& function, llvm::ValueToValueMapTy& copy_of);

 private:
  struct Helper {
    llvm::Function* copy = nullptr;  // null while it is being made
    size_t inlined_calls = 0;
  };

  Helper helper(llvm::Function& function);
  size_t flatten(llvm::Function& copy);

  llvm::DenseMap<const llvm::Function*, Helper> helpers_;
};

}  // namespace hipimage::compiler
