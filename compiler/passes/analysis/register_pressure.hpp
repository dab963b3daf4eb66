// Estimates the vector registers that are live at each instruction.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Function.h>

namespace hipimage::compiler {

// A merge makes values live earlier than they were. It may do so wherever the function has
// registers to spare: below its own peak, or below what any GPU has at full occupancy.
class RegisterPressure {
 public:
  // Dwords that would be live before each instruction and are not yet.
  using Addition = llvm::DenseMap<const llvm::Instruction*, unsigned>;

  explicit RegisterPressure(llvm::Function& function);

  bool has_room_for(const Addition& addition) const;
  void add(const Addition& addition);
  // Call this before the instruction is erased.
  void forget(const llvm::Instruction& instruction) { live_.erase(&instruction); }

 private:
  Addition live_;
  unsigned limit_;
};

}  // namespace hipimage::compiler
