// What -Rpass=hipimage and -Rpass-missed=hipimage print.
#pragma once

#include <llvm/ADT/Twine.h>
#include <llvm/IR/Instruction.h>

namespace hipimage::compiler {

enum class Remark { Done, Missed };

// Whether anyone listens, for a pass that would do work only to explain itself.
bool wants_remarks(const llvm::Function& function);

// `name` identifies the kind of remark in optimisation records. The place given is the innermost
// line of the user's own that led to the instruction.
void remark(Remark kind, const char* name, const llvm::Instruction& at, const llvm::Twine& text);

// "x, w" for 0b1001.
std::string channel_names(unsigned mask);

}  // namespace hipimage::compiler
