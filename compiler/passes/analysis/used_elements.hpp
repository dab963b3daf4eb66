// Which elements of a vector affect the program, through shuffles, arithmetic, selects and phis.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Instructions.h>

namespace hipimage::compiler {

// 1 for a scalar.
unsigned element_count(const llvm::Type& type);

class UsedElements {
 public:
  explicit UsedElements(llvm::ArrayRef<llvm::CallInst*> roots);

  // A bit for each element of one of the roots.
  unsigned of(const llvm::CallInst& root) const { return used_.lookup(&root); }

 private:
  unsigned used_by(const llvm::Use& use) const;

  llvm::DenseMap<const llvm::Value*, unsigned> used_;
};

}  // namespace hipimage::compiler
