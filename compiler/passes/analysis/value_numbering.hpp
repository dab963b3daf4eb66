// Finds values that are equal because they are computed alike, such as one coordinate worked out
// again in each branch. LLVM shares those only where one dominates the other.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Instruction.h>

#include <map>
#include <vector>

namespace hipimage::compiler {

// Whether the result depends on the operands alone, wherever in the function it is computed.
bool depends_only_on_operands(const llvm::Instruction& instruction);

class ValueNumbering {
 public:
  // The same value for any two that are computed alike.
  const llvm::Value* representative(const llvm::Value* value) { return find(value, 0); }

 private:
  const llvm::Value* find(const llvm::Value* value, int depth);

  llvm::DenseMap<const llvm::Value*, const llvm::Value*> known_;
  std::map<std::vector<const llvm::Value*>, std::vector<const llvm::Instruction*>> by_operands_;
};

}  // namespace hipimage::compiler
