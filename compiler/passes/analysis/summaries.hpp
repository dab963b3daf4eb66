// Copies of kernels for tracing, in which each call is replaced by a summary of its callee.
//
// A summary is a function that does to handles what the original and all its callees do, and little
// else. Each is made once, from the summaries of its callees, and its size does not grow with the
// number of paths through the call graph.
#pragma once

#include <llvm/IR/Function.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

namespace hipimage::compiler {

// The summaries lie in the module for as long as this lives.
class Summaries {
 public:
  Summaries() = default;
  Summaries(const Summaries&) = delete;
  Summaries& operator=(const Summaries&) = delete;
  ~Summaries();

  // Its stack slots are promoted. Recursive calls and calls of the device libraries stay. The
  // caller erases the copy.
  llvm::Function& flat_copy(llvm::Function& function, llvm::ValueToValueMapTy& copy_of);

 private:
  // Null while it is being made.
  llvm::Function* summary_of(llvm::Function& function);

  llvm::DenseMap<const llvm::Function*, llvm::Function*> summaries_;
};

}  // namespace hipimage::compiler
