// Expresses a function's values in terms of its arguments, and of the memory that they point to.
//
// The expressions are emitted as straight-line code in another function of the same type, and equal
// ones are the same value there. Memory is read where they are emitted.
#pragma once

#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>

#include <map>
#include <vector>

namespace hipimage::compiler {

class EntryValues {
 public:
  // Copying is free. A value that takes more other instructions than `most_arithmetic` is unknown.
  EntryValues(llvm::Function& function, const llvm::DominatorTree& dominators,
              llvm::IRBuilder<>& builder, unsigned most_arithmetic);

  // Null if it is unknown. Unknown members of a vector or struct are `placeholders()`.
  llvm::Value* operator[](llvm::Value* value) const;

  // One for each type, so that expressions can be compared. Their uses need not be equal.
  const std::vector<llvm::Instruction*>& placeholders() const { return placeholders_; }
  llvm::Value* or_placeholder(llvm::Value* value);

 private:
  struct Cost {
    unsigned depth = 0;
    unsigned arithmetic = 0;
  };

  llvm::Value* express(llvm::Instruction& instruction);
  llvm::Value* express_address(llvm::Instruction& pointer);
  llvm::Value* express_phi(llvm::PHINode& phi);
  llvm::Value* common_source(llvm::PHINode& phi) const;
  // Takes an instruction that is in no block yet.
  llvm::Value* share(llvm::Instruction* fresh, bool is_copy);

  const llvm::DominatorTree& dominators_;
  llvm::IRBuilder<>& builder_;
  unsigned most_arithmetic_;
  llvm::DenseMap<llvm::Value*, llvm::Value*> values_;
  llvm::DenseMap<llvm::Value*, Cost> costs_;
  std::map<std::vector<llvm::Value*>, std::vector<llvm::Instruction*>> by_operands_;
  std::vector<llvm::Instruction*> placeholders_;
};

}  // namespace hipimage::compiler
